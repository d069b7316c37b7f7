/** Printed conventions, in the languages that most documents are written in. */

const BULLETS = "•◦▪▫■□●○◆◇♦❖▶►▸‣⁃∙·➢➤➔→✓✔✗☐☑☒★☞⚫⬤›\\uE000-\\uF8FF";
const ORDINAL = "\\d{1,3}|[a-zA-Zа-я]|[ivx]{2,5}|[IVX]{2,5}";
const HAN_NUMBER = "[一二三四五六七八九十百]{1,4}";

export const BULLET = new RegExp(`^(?:[${BULLETS}]|[-–—*o»](?= (?![-–—*] )|$))`, "u");

/** What starts a list item: a bullet, `3.`, `(b)`, `[12]`, `①`, `一、`. */
export const MARKER = new RegExp(
  `${BULLET.source}|^(?:(?:${ORDINAL})[.)]|\\((?:${ORDINAL})\\)|\\[\\d{1,3}\\])(?= |$)|^(?:[①-⑳]|[（(](?:\\d{1,2}|${HAN_NUMBER})[）)]|(?:\\d{1,2}|${HAN_NUMBER})[、．）](?!\\d)|\\d{1,2}\\.(?=\\p{sc=Han}))`,
  "u",
);

/** `3`, `3.2.1`, `IV.`, `B.2`, `第三章`, before a heading's words. */
export const SECTION_NUMBER = new RegExp(
  `^(?:(?:\\d{1,2}|[A-Z])(?:\\.\\d{1,2})+\\.?(?= |$|\\p{L})|(?:\\d{1,2}\\.?|[IVX]{1,5}\\.|[A-Z]\\.)(?= |$)|第(?:${HAN_NUMBER}|\\d+)[章节節篇部]|${HAN_NUMBER}、|[（(]${HAN_NUMBER}[）)])`,
  "u",
);

export const CHAPTER =
  /^(?:chapter|part|appendix|section|annex|kapitel|chapitre|cap[ií]tulo|глава) (?:\d+|[IVX]+|[A-Z])\b/i;

/** Sections that papers and books name alike, and often leave unnumbered. */
export const STOCK_HEADING =
  /^(?:abstract|summary|introduction|background|(?:materials? and )?methods?|results?(?: and discussion)?|discussion|conclusions?|acknowledge?ments?|references|bibliography|literature cited|appendix|(?:table of )?contents|preface|foreword|index|摘\s?要|目\s?录|参考文献|引\s?言|结\s?论) ?[.:—–-]*$/i;

const TABLE_WORDS = "table|tab\\.|tabelle|tableau|tabla|tabela|tabel|cuadro|quadro|таблица|表|표";
const FIGURE_WORDS =
  "figure|figura|figuur|fig\\.?|chart|diagram|graph|gráfico|exhibit|plate|photo|image|illustration|scheme|map|listing|abbildung|abb\\.|gambar|рисунок|рис\\.|图表|图|圖|図|그림";
const LABEL_NUMBER = `(?:\\s?(?:\\d+(?:[-.–]\\d+)*[a-z]?|${HAN_NUMBER})|\\s(?:[A-Z]{1,2}[-.]?\\d+(?:[-.–]\\d+)*|[IVX]+\\b|[A-Z]\\b))`;

export const CAPTION_LABEL = new RegExp(
  `^[<[]?(?:(?:${TABLE_WORDS}|${FIGURE_WORDS})${LABEL_NUMBER}|(?:table|figure)[.:](?= ))`,
  "iu",
);
export const TABLE_LABEL = new RegExp(`^[<[]?(?:${TABLE_WORDS})`, "iu");
export const SOURCE_NOTE = /^(?:sources?|notes?|fuente|quelle|fonte|资料来源|数据来源|来源|注)\s?[:：.]/i;

const FOLIO = "\\d{1,5}|(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3})";
export const BARE_NUMBER = new RegExp(`^(?:${FOLIO})$`, "i");
export const PAGE_NUMBER = new RegExp(
  `^[-–—|·•[ ]*(?:(?:page|p\\.|seite|página|pagina|strana|стр\\.|第) ?)?(?:[A-Z]-?|\\d+ ?[-–] ?)?(?:${FOLIO})(?: ?(?:of|/|von|de|sur) ?\\d+)?(?: ?页)?[-–—|·•\\] ]*$`,
  "iu",
);

const YEAR = "(?:19|20)\\d\\d";
const DAY = "\\d{1,2}(?:st|nd|rd|th|\\.)?";
const MONTH =
  "(?:jan|ene|gen|f[eé][bv]|m[aä][rz]|a[pbv]r|ma[yig]|ju[nil]|giu|lug|a[ug][go]|aoû|se[pt]|o[ckut]t|nov|d[eéi][czs]|spring|summer|autumn|fall|winter)\\p{L}{0,7}\\.?";
/** A date and nothing else: `March 2024`, `12 de marzo de 2024`, `2024-03-12`, `2024年3月`. */
export const DATE = new RegExp(
  `^(?:(?:${DAY} (?:de )?)?${MONTH},? (?:de |${DAY},? )?${YEAR}|(?:\\d{1,2}[./-]){2}${YEAR}|${YEAR}(?:[./-]\\d{1,2}){2}|[\\d〇○零一二三四五六七八九]{4} ?年[\\d一二三四五六七八九十 ]+月(?:[\\d一二三四五六七八九十 ]+日)?)$`,
  "iu",
);

/** A line of a contents page or an index: leaders, then a page. */
export const LEADERS = /(?:[.·…_] ?){4}\s*\(?[\divxIVX]+\)?$/;

/** The end of a sentence, with any closing quote or note number after it. */
export const SENTENCE_END = /[.!?。！？؟…][\])"'”’»）」]*(?:(?<!\d\.)\d{1,3}(?:[,–-]\d{1,3})*)?$/u;

export const STARTS_LOWER = /^\p{Ll}/u;

export const BYLINE =
  /^(?:(?:By|BY|(?:Words|Text|Story|Photos?|This article is) by) \p{Lu}|by(?: \p{Lu}[\p{L}.'’-]*){2,3}(?<!\.)$|[□■◎○●]? ?(?:文 ?[／/]|(?:\p{sc=Han}{1,5}[报報社刊])?(?:特[约約派]|见习|实习)?(?:记者|記者|通讯员|通訊員|评论员|評論員)(?![从從在了近昨今日会會节節])))/u;
