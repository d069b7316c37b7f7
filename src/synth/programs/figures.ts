import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { sum } from "../../document/numbers.ts";
import type { Author, ChartData } from "./author.ts";
import { times } from "./markup.ts";

const PALETTES = [
  ["#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd"],
  ["#4472c4", "#ed7d31", "#a5a5a5", "#ffc000", "#5b9bd5"],
  ["var(--accent)", "#9aa7b4", "#d8b25c", "#5d6b78", "#c9d3dc"],
];
const GREYS = ["#333", "#999", "#ccc", "#666", "#b0b0b0"];
const TICKS = 5;
/** Room for the value labels, the legend and the category labels. */
const PLOT_MARGIN = { left: 38, top: 24, right: 8, bottom: 22 };

interface Canvas {
  width: number;
  height: number;
  colours: string[];
}

export function picture({ random, gallery }: Author, style: string): Html {
  const crop = `object-view-box:inset(${times(4, () => `${random.integer(0, 18)}%`).join(" ")})`;
  return html`<img alt="" src="${random.pick(gallery)}" style="${style};${crop}">`;
}

/** Draws a chart of fresh numbers, and records them with the author. */
export function chart(author: Author, width: number, height: number, fontSize = 10): Html {
  const data = chartData(author, width);
  const unit = fontSize / 10;
  const canvas = {
    width: width / unit,
    height: height / unit,
    colours: author.monochrome ? GREYS : author.random.pick(PALETTES),
  };
  const marks = data.type === "pie" ? pie(data, canvas) : plot(data, canvas, author.random.chance(0.6));
  return html`<svg data-chart="${author.charts.push(data) - 1}" width="${width}" height="${height}"
    viewBox="0 0 ${canvas.width} ${canvas.height}" font-size="10" fill="currentColor">${marks}</svg>`;
}

function chartData({ random, writer }: Author, width: number): ChartData {
  const type = random.pick(["bar", "bar", "line", "line", "pie"] as const);
  const name = (): string => writer.say("{shortTerm}");
  if (type === "pie") {
    const weights = times(random.integer(3, 5), () => random.between(1, 5));
    const values = weights.map((weight) => Math.floor((100 * weight) / sum(weights)));
    values[0] += 100 - sum(values);
    return { type, categories: values.map(name), series: [{ name: "%", values }] };
  }
  const firstYear = random.integer(2005, 2018);
  const categories = times(Math.min(random.integer(4, 8), Math.floor(width / 52)), (index) =>
    String(firstYear + index),
  );
  const scale = random.pick([1, 2, 10, 40]);
  const series = times(random.integer(1, width > 340 ? 3 : 2), () => {
    let level = random.between(15, 60);
    const values = categories.map(() => {
      level *= random.between(0.85, 1.25);
      return Math.round(level * scale);
    });
    return { name: name(), values };
  });
  return { type, categories, series };
}

function label(x: number, y: number, anchor: string, text: string): Html {
  return html`<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`;
}

function key(x: number, y: number, colour: string, text: string): Html {
  return html`<rect x="${x}" y="${y - 8}" width="8" height="8" fill="${colour}"/>${label(x + 12, y, "start", text)}`;
}

/** The smallest round step whose ticks reach `highest`. */
function tickStep(highest: number): number {
  const power = 10 ** Math.floor(Math.log10(highest / TICKS));
  return ([1, 2, 4, 5].find((step) => step * power * TICKS >= highest) ?? 10) * power;
}

function plot({ type, categories, series }: ChartData, { width, height, colours }: Canvas, gridded: boolean): Fragment {
  const { left, top } = PLOT_MARGIN;
  const [right, bottom] = [width - PLOT_MARGIN.right, height - PLOT_MARGIN.bottom];
  const step = tickStep(Math.max(...series.flatMap(({ values }) => values)));
  const slot = (right - left) / categories.length;
  const x = (index: number): number => left + slot * (index + 0.5);
  const y = (value: number): number => bottom - (value / (step * TICKS)) * (bottom - top);
  const bar = (slot * 0.7) / series.length;
  return [
    series.map(({ name }, n) => key(left + (n * (right - left)) / series.length, 12, colours[n], name)),
    times(TICKS + 1, (tick) => [
      html`<path d="M${left - 3} ${y(tick * step)}H${gridded ? right : left}" stroke="#bbb" stroke-width=".6"/>`,
      label(left - 6, y(tick * step) + 3, "end", String(tick * step)),
    ]),
    series.map(({ values }, n) =>
      type === "bar"
        ? values.map(
            (value, index) =>
              html`<rect x="${x(index) - slot * 0.35 + n * bar}" y="${y(value)}" width="${bar}" height="${bottom - y(value)}" fill="${colours[n]}"/>`,
          )
        : [
            html`<polyline points="${values.map((value, index) => html`${x(index)},${y(value)} `)}" fill="none" stroke="${colours[n]}" stroke-width="1.6"/>`,
            values.map(
              (value, index) => html`<circle cx="${x(index)}" cy="${y(value)}" r="2.4" fill="${colours[n]}"/>`,
            ),
          ],
    ),
    html`<path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="currentColor" stroke-width=".8"/>`,
    categories.map((category, index) => label(x(index), bottom + 14, "middle", category)),
  ];
}

function pie({ categories, series: [{ values }] }: ChartData, { width, height, colours }: Canvas): Fragment {
  const legendWidth = 125;
  const radius = Math.min(height, width - legendWidth) / 2 - 4;
  const [x, y] = [(width - legendWidth) / 2, height / 2];
  const rim = (percent: number): Html =>
    html`${x + radius * Math.sin((percent * Math.PI) / 50)} ${y - radius * Math.cos((percent * Math.PI) / 50)}`;
  return values.map((value, n) => {
    const before = sum(values.slice(0, n));
    return [
      html`<path d="M${x} ${y}L${rim(before)}A${radius} ${radius} 0 ${Number(value > 50)} 1 ${rim(before + value)}z" fill="${colours[n]}" stroke="#fff"/>`,
      key(x + radius + 12, y + (n - values.length / 2 + 0.8) * 16, colours[n], `${categories[n]} ${value}%`),
    ];
  });
}
