import type { ComponentChildren, VNode } from "preact";

interface ActionProps {
  /** The key that does the same. */
  keys?: string;
  run(): unknown;
  primary?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that leaves the focus where it is, so that keys go on working after a click. */
export function Action({ keys, run, primary, disabled, children }: ActionProps): VNode {
  return (
    <button
      type="button"
      class={primary ? "primary" : ""}
      disabled={disabled}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => run()}
    >
      {children}
      {keys && <kbd>{keys}</kbd>}
    </button>
  );
}

interface ChoiceProps<Value extends string> {
  name: string;
  value: Value;
  /** Each value with its wording. */
  options: readonly (readonly [Value, string])[];
  choose(value: Value): void;
}

export function Choice<Value extends string>({ name, value, options, choose }: ChoiceProps<Value>): VNode {
  return (
    <select aria-label={name} value={value} onChange={({ currentTarget }) => choose(currentTarget.value as Value)}>
      {options.map(([option, wording]) => (
        <option key={option} value={option}>
          {wording}
        </option>
      ))}
    </select>
  );
}

/** The classes whose values are true. */
export function classes(flags: Record<string, unknown>): string {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

export function counted(count: number): string {
  return count.toLocaleString("en");
}
