import { type Progress, withoutRepeats } from "../run/progress.ts";
import type { Console } from "./command.ts";

const BAR_WIDTH = 24;

/** Milliseconds between updates: a terminal redraws one line, and a log gets a new line now and then. */
const INTERVAL = { terminal: 100, log: 10_000 };

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** `rate` is units a second. */
export function progressLine({ task, done, total, unit }: Progress, rate: number): string {
  const [scale, name] = unit === "bytes" ? [1e6, "MB"] : [1, unit];
  const filled = total > 0 ? Math.round(BAR_WIDTH * Math.min(1, done / total)) : 0;
  const bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
  const pace = rate > 0 ? `, ${Number((rate / scale).toPrecision(2))}/s, ${duration((total - done) / rate)} left` : "";
  return `${task} ${bar} ${Math.round(done / scale)}/${Math.round(total / scale)} ${name}${pace}`;
}

/** Document text and file names must not reach a terminal as escape sequences. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "�");
}

/** Progress and messages on stderr. */
export function openConsole(stream: NodeJS.WriteStream): Console & { clear(): void } {
  let start = { task: "", at: 0, done: 0 };
  let drawnAt = 0;
  let barIsShown = false;
  const clear = (): void => {
    if (barIsShown) stream.write("\r\x1b[K");
    barIsShown = false;
  };
  return {
    clear,
    notice: withoutRepeats((message) => {
      clear();
      stream.write(`${printable(message)}\n`);
    }),
    progress(update: Progress): void {
      const now = performance.now();
      if (update.task !== start.task) [start, drawnAt] = [{ task: update.task, at: now, done: update.done }, now];
      if (now - drawnAt < (stream.isTTY ? INTERVAL.terminal : INTERVAL.log)) return;
      drawnAt = now;
      const line = printable(progressLine(update, ((update.done - start.done) * 1000) / (now - start.at)));
      barIsShown = stream.isTTY;
      stream.write(stream.isTTY ? `\r${line.slice(0, (stream.columns || 80) - 1)}\x1b[K` : `${line}\n`);
    },
  };
}
