/** What the characters of a cell say about its part in a table. */

const FIGURE = /^[^\p{L}]*\d[^\p{L}]*(?:\p{L}{1,2}[^\p{L}]*)?$/u;
const PRICE = /^\p{Lu}{1,3}\p{Sc}[\d\s.,]+$/u;
const PLACEHOLDER = /^(?:[-–—−‒―…·†‡#*×xX✓✔✗✘√/]{1,3}|\.+|n\.?\/?a\.?|\([XZDS]\)|\(NA\))$/iu;
const MARKER = /^(?:[•◦▪▫■□●○◆◇❖➢➤►▶‣⁃∙·*§o\p{Co}]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\[\d{1,3}\])$/u;
const BULLET = /^[•◦▪▫■□●○◆◇❖➢➤►▶‣⁃∙·\p{Co}]/u;
const TABLE_CAPTION =
  /^(?:(?:Appendix |Supplementary |Annex )?(?:Tab(?:le|leau|elle|ella|ela|la|el|\.)|TAB(?:LE|LEAU|ELLE|LA)|Exhibit|Cuadro|Quadro|Таблица)\s*(?:[A-Z]{0,2}[-.\s]?\d|[IVX]+\b)|(?:附|续|图)?[表표]\s*[\d一二三四五六七八九十])/u;
const FIGURE_CAPTION =
  /^(?:Fig(?:ure|ura|\.)|FIG(?:URE|\.)|Chart|Graph|Algorithm|Listing|Abbildung|[图圖図])\s*[A-Z]?[-.]?\d/u;
const NOTE = /^(?:(?:Notes?|Sources?|Abbreviations?)\s*[:.]|(?:资料|数据)?来源|注\s*[:：\d])/iu;
const OPEN_END = /(?:[,&/(]|\p{L}-|\b(?:and|or|of|the|for|in|to|with|by|on|from|per|at|a|an))$/u;

/** A number with its sign, unit or interval, or a mark that stands for one. */
export const isValue = (text: string): boolean => FIGURE.test(text) || PLACEHOLDER.test(text) || PRICE.test(text);
/** A rule that is typed as a row of dashes. */
export const isTypedRule = (text: string): boolean => /^(?:[-=─━═]{4,}|_{20,})$/.test(text);
export const isListMarker = (text: string): boolean => MARKER.test(text);
export const startsWithBullet = (text: string): boolean => BULLET.test(text);
export const isTableCaption = (text: string): boolean => TABLE_CAPTION.test(text);
export const isCaption = (text: string): boolean => TABLE_CAPTION.test(text) || FIGURE_CAPTION.test(text);
export const isNote = (text: string): boolean => NOTE.test(text);
export const startsInLowerCase = (text: string): boolean => /^\(?\p{Ll}/u.test(text);

/** Whether the text stops where no phrase can. */
export const endsOpen = (text: string): boolean => OPEN_END.test(text) || text.lastIndexOf("(") > text.lastIndexOf(")");
