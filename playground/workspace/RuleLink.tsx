import type { ComponentChildren, JSX } from "preact";
import { fileName } from "../../dsl/source.ts";
import type { RulePlace } from "../../interpreter/view.ts";
import { reveal } from "./state.ts";

/** Opens the editor at a place in the rules. With no children, it reads as that place. */
export function RuleLink({ to, children }: { to: RulePlace; children?: ComponentChildren }): JSX.Element {
  const place = `${fileName(to.file)}:${to.line}`;
  return (
    <button type="button" class="link" title={`Open ${place}`} onClick={() => reveal(to)}>
      {children ?? place}
    </button>
  );
}
