/** The styles of every program. A page sets the variables, and lengths in ems follow its body size. */
export const STYLE_SHEET = `
* { box-sizing: border-box; margin: 0; padding: 0 }
html { print-color-adjust: exact; text-rendering: geometricPrecision; hyphenate-character: "-"; text-spacing-trim: space-all; text-autospace: no-autospace }
.page { contain: strict; break-after: page; position: relative; background: var(--ground); color: var(--ink);
  font: var(--size) / var(--leading) var(--body); --gap: 1.8em; --tint: color-mix(in srgb, var(--accent) 11%, var(--paper)) }
.document:last-child > .page:last-child { break-after: auto }
.body { position: absolute; inset: var(--top) var(--side); display: flex; flex-direction: column }
.vertical .body { writing-mode: vertical-rl }
.running { position: absolute; left: var(--side); right: var(--side); display: flex; gap: 1.5em; justify-content: space-between; font-size: .82em; white-space: nowrap }
.running.top { top: calc(var(--top) - 3.1em); padding-bottom: .25em }
.running.top.ruled { border-bottom: .7px solid }
.running.bottom { bottom: calc(var(--top) - 3.2em) }
.running.centred { justify-content: center }
.columns { flex: 1; display: flex; gap: var(--gap); min-block-size: 0 }
.frame { flex: 1; contain: size layout; position: relative }
.frame > :first-child { margin-block-start: 0 }
.rules > .frame + .frame::before, .leg.ruled::before { content: ""; position: absolute; inset-block: 0; inset-inline-start: calc(var(--gap) / -2); border-inline-start: .6px solid #666 }
.row { display: flex; gap: var(--gap) } .row > * { flex: 1; min-inline-size: 0 }
h1, h2, h3, h4, h5, h6, .display { font-family: var(--headings); line-height: 1.22; text-align: start; text-indent: 0 }
h1 { font-size: 1.85em; margin-block-end: .55em } h2 { font-size: 1.2em; margin-block: 1.1em .45em } h3 { font-size: 1.03em; margin-block: .9em .3em }
.coloured :is(h1, h2, h3), .accent { color: var(--accent) }
.underlined h2 { border-block-end: 1px solid var(--accent); padding-block-end: .2em }
p { margin-block-end: .6em }
.justified .frame p, .justified .abstract { text-align: justify }
.justified .frame p[data-cut] { text-align-last: justify }
.indented .frame > p { text-indent: 1.3em; margin-block-end: 0 }
.indented:lang(zh) .frame > p { text-indent: 2em }
.indented:lang(en) .frame > :is(h2, h3, .formula) + p, .page.page .frame > p:is([data-continues], .flush) { text-indent: 0 }
.page.page .centre { text-align: center; text-indent: 0 } .page.page .end { text-align: end } .small { font-size: .86em }
sup, sub { font-size: .7em; line-height: 0 } code, pre { font-family: Cousine, var(--body); font-size: .88em }
pre { background: #f4f4f4; padding: .6em .8em; margin-block: .6em; line-height: 1.35; white-space: pre-wrap }
ul { list-style: none; margin-block: .45em } li { display: flex; margin-block-end: .2em } li > div { flex: 1; min-inline-size: 0 }
.marker { flex: none; min-inline-size: 1.6em; padding-inline-end: .45em; white-space: nowrap }
.references { font-size: .88em } .references .marker { min-inline-size: 2.4em }
.tex { display: inline-block; white-space: nowrap; line-height: 0; text-indent: 0; text-align-last: auto }
.tex .katex { font-size: 1.08em; line-height: 0; font-family: KaTeX_Main, var(--body) } .tex .katex-display { margin: 0 }
p > .tex:lang(zh) { margin-inline: .2em } .tex .katex .cjk_fallback { line-height: 1 }
.formula { display: flex; align-items: center; margin-block: .7em; line-height: 0 } .formula .tex { margin-inline: auto }
.number { padding-inline-start: .8em; line-height: 1.2; white-space: nowrap }
figure { margin-block: .9em; text-align: center } figure > :is(img, svg) { display: block; margin-inline: auto }
img { object-fit: cover } svg { font-family: var(--headings); max-width: 100% }
figcaption { font-size: .88em; line-height: 1.3; margin-block: .45em } figcaption:lang(en) { text-align: start }
.source, [data-kind=footnote] { font-size: .8em; line-height: 1.3; text-align: start; margin-block: .3em 0 }
.footnotes { margin-block-start: .7em } .footnotes::before { content: ""; display: block; inline-size: 28%; border-block-start: .6px solid }
.callout { background: var(--tint); border-inline-start: 3px solid var(--accent); padding: .7em 1em .3em; margin-block: .9em } .callout h3 { margin-block-start: 0 }
.drop { float: inline-start; font: bold 3.3em / .82 var(--headings); padding: .06em .09em 0 0; color: var(--accent) }
table { border-collapse: collapse; font-size: .9em; line-height: 1.3; margin-inline: auto; inline-size: 100% }
th, td { padding: var(--pad, .25em) .55em; text-align: start } td p { margin: 0 } td table { font-size: .95em; margin-block: .2em }
td.figure { text-align: end; white-space: nowrap } .grid th:not(:first-child), .centred th.figure, th[colspan] { text-align: center } .centred td.figure { text-align: center }
table:not(.grid, .centred) th.figure { text-align: end } td img { display: block; margin: auto }
.grid > * > tr > * { border: .8px solid var(--rule, #222) }
.booktabs { border-block: 1.3px solid } .booktabs > thead { border-block-end: .7px solid } .booktabs th[colspan] { border-block-end: .5px solid }
.lined > * > tr { border-block-end: .6px solid #999 } .lined > thead { color: var(--accent) }
.banded > thead, .filled > thead { background: var(--accent); color: #fff } .banded > tbody > tr:nth-child(even) > :not([rowspan]), .shaded > thead, td.shaded { background: var(--tint) }
tr.total > td { font-weight: bold } table:not(.grid) tr.total > td.figure { border-block-start: .7px solid } td.inset { padding-inline-start: 1.6em }
.pair { display: flex; gap: 2em; justify-content: space-between } .pair p { margin-block-end: .25em }
.written { font: 1.35em / 1 Caveat, "Ma Shan Zheng Web", var(--body); color: #1b2f86 }
.options { display: grid; grid-template-columns: repeat(var(--across), 1fr); margin-block: .3em }
.questions > li { margin-block-end: .9em } .questions p { margin-block-end: .2em }
.story { position: absolute; display: flex; flex-direction: column; --gap: 1em }
.leg { display: flex; flex-direction: column; position: relative } .leg h2 { padding-block: .5em .1em }
.upright { writing-mode: vertical-rl; flex: none; margin-block: .7em }
.kicker { font: bold 1.05em / 1.3 var(--headings); color: var(--accent); margin-block-end: .2em } .kicker:lang(zh) { font: 1.35em / 1.3 var(--body) }
.jump { font-style: italic; font-size: .92em; margin-block: .15em } .jump:lang(zh) { font-style: normal }
.advertisement { justify-content: space-evenly; align-items: center; text-align: center; font-family: var(--headings) } .advertisement p { margin: 0 }
.story h2 { margin-block: 0 .22em; line-height: 1.08 } .story h2:lang(zh) { line-height: 1.25 }
.story .deck { font: italic 1.3em / 1.2 var(--body); margin-block-end: .45em } .story .deck:lang(zh) { font-style: normal }
.story .columns { display: grid; grid-template-rows: auto auto auto 1fr; row-gap: 0; min-inline-size: 0 } .story figure { margin: 0 0 .3em; min-inline-size: 0 }
.story.boxed { border: 1px solid var(--accent); padding: .7em } .story.tinted { background: var(--tint); padding: .7em }
.rule { position: absolute; border: 0 solid #333 }
.quote { font: italic 1.45em / 1.25 var(--headings); color: var(--accent); border-block: 2px solid; padding-block: .5em; margin-block: .7em }
.quote:lang(zh) { font-style: normal }
.notes :is(p, ul, li, h1, h2, .formula) { margin-block: 0; line-height: var(--line) } .notes :is(h1, h2) { font-weight: normal; font-size: 1.2em }
`;
