import { useLayoutEffect } from "preact/hooks";

/** Actions by key: `e`, `Shift+j`, `Ctrl+Enter`, `?`. Ctrl stands for the command key too. */
export type Keymap = Record<string, (() => unknown) | undefined>;

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const shifted = shiftKey && /^[a-z]/i.test(key);
  const modifiers = [(ctrlKey || metaKey) && "Ctrl+", altKey && "Alt+", shifted && "Shift+"];
  return modifiers.filter(Boolean).join("") + (key.length === 1 ? key.toLowerCase() : key);
}

/** Runs the key's action, if it has one, in place of whatever else the key would do. */
export function dispatch(event: KeyboardEvent, keymap: Keymap): void {
  const action = event.isComposing ? undefined : keymap[nameOf(event)];
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

/** Keys that must not repeat while held, or a long press would answer items unseen. */
const FINAL = new Set(["Enter", "Ctrl+Enter", "x", "s", "u"]);

/** Keys for the whole window. In a field or a table's grid only Escape and Ctrl+Enter reach them. */
export function useKeys(keymap: Keymap): void {
  useLayoutEffect(() => {
    function listen(event: KeyboardEvent): void {
      const [name, target] = [nameOf(event), event.target as Element];
      if (document.querySelector("dialog[open]") || (event.repeat && FINAL.has(name))) return;
      if (target.closest("input, textarea, select, .grid") && name !== "Escape" && name !== "Ctrl+Enter") return;
      if (name === "Enter" && target.matches(":is(a, button):focus-visible")) return;
      dispatch(event, keymap);
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
