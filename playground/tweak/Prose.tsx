import type { JSX } from "preact";
import { capitalised } from "../../dsl/wording.ts";

/** A message as a sentence, with what stands between backticks as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = capitalised(text).split("`");
  return <>{parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}
