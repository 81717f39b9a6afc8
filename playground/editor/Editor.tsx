import type { JSX } from "preact";
import { edited, openFile, setText } from "../workspace/state.ts";

export function Editor(): JSX.Element {
  return (
    <textarea
      aria-label="Rules"
      style="flex: 1; font-family: var(--font-code)"
      value={edited.value.texts[openFile.value]}
      onInput={(event) => setText(openFile.value, event.currentTarget.value)}
    />
  );
}
