import { type Fragment, type Html, html } from "../../document/html/template.ts";
import type { Author, Program } from "./author.ts";
import { chart } from "./figures.ts";
import { columns, displayFormula, inline, list, maths, story, times } from "./markup.ts";
import { body, hanNumeral, markerOf } from "./prose.ts";
import { dataTable } from "./tables.ts";
import { A4, SERIFS, themeOf } from "./themes.ts";

export const exam: Program = {
  topics: ["science"],
  features: ["maths", "cross-page"],
  columns: [1, 1, 2],
  draft(author) {
    const { random, writer, pageCount } = author;
    const mathematical = author.features.has("maths") || random.chance(0.75);
    let asked = 0;
    const sections = times((1 + 2 * author.columns) * pageCount, (section) => {
      const choice = section % 2 === 0;
      const first = asked + 1;
      const questions = times(random.integer(4, 6), () =>
        (choice ? multipleChoice : openQuestion)(author, mathematical),
      );
      asked += questions.length;
      const title = writer.say(
        `Section ${markerOf("A", section)}: ${choice ? "Multiple choice" : "Written answers"} ({10-40} marks)`,
        `${hanNumeral(section)}、${choice ? "选择题" : "解答题"}（本题共${questions.length}小题，每小题{3-12}分）`,
      );
      return html`<h2 style="font-size:1.05em">${title}</h2>${list(questions, (index) => `${first + index}.`, "questions")}`;
    });
    const opening = html`<h1 class="centre" style="font-size:1.55em">${writer.say("{place} College {Modifier} Examination {year}", "{place}{year}年高二年级期末考试试卷|{year}年{place}第二次模拟考试")}</h1>
      <p class="centre">${writer.say("Time allowed: {6-12}0 minutes. Answer all questions.", "（考试时间：{9-12}0分钟 满分：1{0-5}0分）")}</p>
      <p class="centre">${writer.say("Name: ______________ Class: ________", "姓名：__________ 班级：________ 考号：________")}</p>`;
    const total = pageCount + random.integer(1, 5);
    const pages = times(pageCount, (page) => {
      const number = writer.say(`Page ${page + 1} of ${total}`, `第${page + 1}页（共${total}页）`);
      return html`${body([page === 0 && [story("text", sections), opening], columns("text", author.columns, "rules")])}
        <div class="running bottom centred"><div data-kind="pageNumber">${number}</div></div>`;
    });
    const theme = themeOf(author, author.columns === 1 ? 14 : 12.4, { body: random.pick(SERIFS), classes: "" });
    return { ...A4, theme, pages };
  },
};

function stem({ writer }: Author, mathematical: boolean): Html {
  return inline(writer.withMaths(mathematical ? "{problem}" : "{question}"));
}

function multipleChoice(author: Author, mathematical: boolean): Fragment {
  const { writer } = author;
  const options = times(4, () => (mathematical ? maths(writer.latex("value")) : writer.say("{point}")));
  const across = (mathematical ? 4 : 2) / author.columns;
  return html`<p>${stem(author, mathematical)}${writer.say("", "（ ）")}</p>
    <div style="--across:${across}">${list(options, (index) => markerOf("A.", index), "options")}</div>`;
}

function openQuestion(author: Author, mathematical: boolean): Fragment {
  const { random, writer } = author;
  const exhibit = random.pick([
    () => mathematical && displayFormula(writer.latex("display")),
    () => mathematical && displayFormula(writer.latex("display")),
    () => html`<figure>${chart(author, 250, 140)}</figure>`,
    () => html`<figure>${dataTable(author, { rows: 2, columns: 6 - author.columns * 1.5 }, "grid centred")}</figure>`,
  ]);
  const parts = times(random.integer(2, 3), () => stem(author, mathematical));
  return html`<p>${writer.say("{sentence}")} ${stem(author, mathematical)}</p>${exhibit()}
    ${list(parts, (index) => markerOf(writer.chinese ? "(1)" : "(a)", index))}<div style="height:${random.integer(0, 3)}em"></div>`;
}
