import { render, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf, useReply } from "./api.ts";
import { ReviewView } from "./review/review-view.tsx";
import { CorpusView } from "./views/corpus-view.tsx";
import { ParseView } from "./views/parse-view.tsx";
import { ProgressView } from "./views/progress-view.tsx";
import { BenchmarkView } from "./woven/benchmark-view.tsx";

const TABS = {
  review: "Review",
  benchmark: "Benchmark",
  corpus: "Corpus",
  progress: "Progress",
  diagnosis: "Diagnosis",
  parse: "Parse",
};

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  return hash.slice(1);
}

function SignIn({ onName }: { onName(name: string): void }): VNode {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onName(String(new FormData(event.target as HTMLFormElement).get("reviewer")).trim());
  }
  return (
    <form class="notice" onSubmit={submit}>
      <h1>Who is reviewing?</h1>
      <p>Your name goes with each label, and keeps your items apart from other reviewers'.</p>
      <input
        name="reviewer"
        aria-label="Your name"
        placeholder="Your name"
        required
        maxLength={80}
        ref={(input) => input?.focus()}
      />
      <button type="submit" class="primary">
        Start
      </button>
    </form>
  );
}

function App(): VNode | null {
  const [wanted, page] = useHash().split("/");
  const [reviewer, setReviewer] = useState(localStorage.getItem("reviewer") ?? "");
  const { reply, error } = useReply("/corpus/pages?limit=1");
  if (error && error.code !== "not-found") return <p class="notice">{messageOf(error)}</p>;
  if (!reply && !error) return null;
  const tabs = Object.entries(reply ? TABS : { parse: TABS.parse });
  const [tab] = tabs.find(([name]) => name === wanted) ?? tabs[0];
  function signIn(name: string): void {
    localStorage.setItem("reviewer", name);
    setReviewer(name);
  }
  return (
    <>
      <header class="masthead">
        <b>Pageloom</b>
        <nav>
          {tabs.map(([name, title]) => (
            <a
              key={name}
              href={`#${name}`}
              aria-current={name === tab ? "page" : undefined}
              onClick={(event) => event.currentTarget.blur()}
            >
              {title}
            </a>
          ))}
        </nav>
        {reviewer && (
          <button type="button" title="Review under another name" onClick={() => signIn("")}>
            {reviewer}
          </button>
        )}
      </header>
      {(tab === "review" || tab === "benchmark") && !reviewer && <SignIn onName={signIn} />}
      {tab === "review" && reviewer && <ReviewView reviewer={reviewer} page={Number(page) || undefined} />}
      {tab === "benchmark" && reviewer && <BenchmarkView reviewer={reviewer} page={Number(page) || undefined} />}
      {tab === "corpus" && <CorpusView />}
      {tab === "progress" && <ProgressView />}
      {tab === "diagnosis" && <iframe title="The corpus's report" src="/corpus/report" sandbox="" />}
      {tab === "parse" && <ParseView />}
    </>
  );
}

render(<App />, document.body);
