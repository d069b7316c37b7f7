import { folded } from "../../score/metrics/strict-text.ts";

/** A number as a table or a chart prints it. */
export interface Amount {
  value: number;
  decimals: number;
  /** Its thousands are set apart by commas. */
  grouped: boolean;
  /** A currency before it. */
  prefix: string;
  /** A unit after it, such as `%`, `bn` or `万元`, with the space before that. */
  suffix: string;
}

/** Beyond this many digits, floating point would change a sum. */
const MOST_DIGITS = 13;

const AMOUNT =
  /^([-+]?)((?:[A-Z]{0,2}\p{Sc})?) ?([-+]?)((?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?|\.\d+)( ?(?:[%‰]|\p{L}+(?: \p{L}+)?))?$/u;

/** Undefined for anything but one number, such as a range, a date, a time or 1.234,5. Accountants' (12) is -12. */
export function amountIn(text: string): Amount | undefined {
  const plain = folded(text);
  const bracketed = /^\((.+)\)$/.exec(plain)?.[1];
  const [, before, prefix, after, digits, suffix = ""] = AMOUNT.exec(bracketed ?? plain) ?? [];
  if (digits === undefined || digits.replace(/\D/g, "").length > MOST_DIGITS) return undefined;
  const size = Number(digits.replaceAll(",", ""));
  return {
    value: bracketed || before === "-" || after === "-" ? -size : size,
    decimals: digits.split(".")[1]?.length ?? 0,
    grouped: digits.includes(","),
    prefix,
    suffix,
  };
}

export function written({ value, decimals, grouped, prefix, suffix }: Amount): string {
  const digits = Math.abs(value).toLocaleString("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    useGrouping: grouped,
  });
  return `${value < 0 && /[1-9]/.test(digits) ? "-" : ""}${prefix}${digits}${suffix}`;
}

/** Whether amounts can be added or compared. Tables often print the currency in their first row only. */
export function shareUnit(amounts: readonly Amount[]): boolean {
  const kinds = (units: string[]): number => new Set(units).size;
  return (
    kinds(amounts.map(({ suffix }) => suffix.trim())) === 1 &&
    kinds(amounts.map(({ prefix }) => prefix).filter(Boolean)) <= 1
  );
}
