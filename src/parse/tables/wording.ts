import { BULLET, CAPTION_LABEL, MARKER, SOURCE_NOTE, TABLE_LABEL } from "../layout/patterns.ts";

const FIGURE = /^[^\p{L}]*\d[^\p{L}]*(?:\p{L}{1,2}[^\p{L}]*)?$/u;
const PRICE = /^\p{Lu}{1,3}\p{Sc}[\d\s.,]+$/u;
const PLACEHOLDER = /^(?:[-–—−‒―…·†‡#*×xX✓✔✗✘√/]{1,3}|\.+|n\.?\/?a\.?|yes|no|\([XZDS]\)|\(NA\))$/iu;
const CLAUSE = /^(?:[a-z]|第.{1,5}[条條])$/u;
/** Labels that do not say whether a table or a figure follows. */
const EITHER_LABEL = /^(?:exhibit|图表)/i;
const OTHER_CAPTION = /^(?:Algorithm|Appendix Table|Supplementary Table|附表|续表) ?[A-Z]?\d/;
const CONTINUED =
  /\bcont(?:inued|inuation|inuación|'?d)\b|\(cont\.?\)|\(suite\)|Fortsetzung|[续續]上?表|[(（][续續][)）]|接[上下]页/i;
const OPEN_END = /(?:[,&/(]|\p{L}-|\b(?:and|or|of|the|for|in|to|with|by|on|from|per|at|a|an))$/u;

/** A number with its sign, unit or interval, or a mark that stands for one. */
export const isValue = (text: string): boolean => FIGURE.test(text) || PLACEHOLDER.test(text) || PRICE.test(text);
/** A rule that is typed as a row of dashes. */
export const isTypedRule = (text: string): boolean => /^(?:[-=─━═]{4,}|_{20,})$/.test(text);
export const isListMarker = (text: string): boolean =>
  (MARKER.exec(text)?.[0] === text && !PLACEHOLDER.test(text)) || CLAUSE.test(text);
export const startsWithBullet = (text: string): boolean => BULLET.test(text) && !PLACEHOLDER.test(text[0]);
export const isCaption = (text: string): boolean => CAPTION_LABEL.test(text) || OTHER_CAPTION.test(text);
export const isTableCaption = (text: string): boolean =>
  isCaption(text) && (TABLE_LABEL.test(text) || EITHER_LABEL.test(text) || /^\S+ Table|^.表/.test(text));
export const saysContinued = (text: string): boolean => CONTINUED.test(text);
export const isNote = (text: string): boolean => SOURCE_NOTE.test(text);
export const startsInLowerCase = (text: string): boolean => /^\(?\p{Ll}/u.test(text);

/** Whether the text stops where no phrase can. */
export const endsOpen = (text: string): boolean => OPEN_END.test(text) || text.lastIndexOf("(") > text.lastIndexOf(")");
