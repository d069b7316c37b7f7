import { recordAgreedFigures } from "../../corpus/figures.ts";
import { countPagesWhere, nameOf, refOf } from "../../corpus/pages.ts";
import { type LabelledPage, labelledPages } from "../../corpus/selection.ts";
import type { Crosschecked } from "../../curate/crosscheck/crosscheck.ts";
import { agreedFigure, type FigureReading } from "../../curate/crosscheck/figures.ts";
import type { Court, Expert } from "../../curate/crosscheck/hear.ts";
import { endsTheRun, PageloomError, toProblem } from "../../document/errors.ts";
import type { Figure } from "../../document/model.ts";
import { Outage } from "../../io/chat/client.ts";
import { isWorthAnalysing } from "../../parse/figures/type-figures.ts";
import type { OcrOptions } from "../../parse/ocr/options.ts";
import { analyseFigure } from "../../parse/served/figures.ts";
import { forEachAtOnce } from "../../run/streams.ts";
import type { Session } from "../corpus/session.ts";
import type { OutsideExpert } from "./experts.ts";

type Analyst = Required<OutsideExpert>;

function isAnalyst(expert: Expert): expert is Analyst {
  return (expert as OutsideExpert).model?.dialect.skills.figure !== undefined;
}

/** Has the served parsers of a lineup analyse every figure, and records what two witnesses agree on. Outages and failures go into `result`. */
export async function figuresStage(
  session: Session,
  court: Court,
  { device, recogniser, languages }: OcrOptions,
  result: Crosschecked,
): Promise<void> {
  const { store, heavy, job, width, onProgress } = session;
  const analysts = [...court.experts, court.target].filter(isAnalyst);
  if (analysts.length === 0) {
    throw new PageloomError("usage", "No parser in the lineup can analyse figures.", {
      hint: "Add a served model of the general, mineru, paddleocr-vl or doctags dialect to --experts.",
    });
  }

  async function readingsBy(analyst: Analyst, { page }: LabelledPage, typed: Figure): Promise<FigureReading[]> {
    try {
      const { figure } = await analyseFigure(typed, analyst.model, analyst.deskFor(page));
      return figure ? [{ witness: await analyst.model.witness(), figure }] : [];
    } catch (error) {
      if (error instanceof Outage) result.waitingFor[analyst.name] ??= 1;
      throw error;
    }
  }

  async function analyse(labelled: LabelledPage): Promise<void> {
    const { page, label } = labelled;
    const figures = label.elements.map(({ block }) => block).filter(isWorthAnalysing);
    if (figures.length === 0) return;
    const bare = figures.map(({ kind, region, text }) => ({ kind, region, text }));
    const typed = await store.result(page.document, "figure types", [page.number, court.pixels.fingerprint, bare], () =>
      heavy.run("typeFigures", { ...refOf(store, page), figures: bare, ocr: { device, recogniser, languages } }, job),
    );
    const voters = analysts.filter((analyst) => analyst !== court.target || page.split === "train");
    const agreed = typed.map(async (figure) => {
      const readings = await Promise.all(voters.map((voter) => readingsBy(voter, labelled, figure)));
      return agreedFigure([...readings.flat(), { witness: "built-in", figure }]) ?? [];
    });
    recordAgreedFigures(store, page, (await Promise.all(agreed)).flat());
  }

  const progress = {
    task: "Analysing figures",
    done: 0,
    total: countPagesWhere(store, "state = 'usable'"),
    unit: "pages",
  };
  await forEachAtOnce(
    labelledPages(store, "all"),
    Math.max(width, ...analysts.map((analyst) => analyst.width)),
    async (labelled) => {
      await analyse(labelled).catch((error) => {
        if (endsTheRun(error)) throw error;
        if (!(error instanceof Outage)) result.failed.push({ page: nameOf(labelled.page), problem: toProblem(error) });
      });
      onProgress?.({ ...progress, done: ++progress.done });
    },
  );
}
