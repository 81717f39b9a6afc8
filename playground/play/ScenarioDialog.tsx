import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { fileName } from "../../dsl/files.ts";
import type { SavedScenario } from "../../workshop/play/save-scenario.ts";
import { houseRule, reveal } from "../workspace/state.ts";
import { Worded } from "./RuleLink.tsx";
import { scenario } from "./state.ts";

function outcomeOf({ id, written, problem }: SavedScenario): string {
  if (problem) return `This does not pass as it stands: ${problem}.`;
  if (written) return `\`${id}\` passes, and is now at the end of ${fileName(houseRule.value ?? "")}.`;
  return `\`${id}\` passes. Copy it into a .rules file, or under \`rules: |\` in a house rule.`;
}

function Saved({ saved }: { saved: SavedScenario }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const text = useRef<HTMLTextAreaElement>(null);
  const [isCopied, setCopied] = useState(false);
  useEffect(() => dialog.current?.showModal(), []);
  const copy = async (): Promise<void> => {
    text.current?.select();
    // Where the clipboard is refused, the text is left selected.
    await navigator.clipboard?.writeText(saved.text).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  };
  const edit = (line: number): void => {
    dialog.current?.close();
    reveal(houseRule.peek() ?? "", line, 1);
  };
  const { written } = saved;
  return (
    <dialog ref={dialog} class="sheet play-dialog" aria-label="Scenario" onClose={() => (scenario.value = undefined)}>
      <h2>This position as a scenario</h2>
      <p>
        <Worded text={outcomeOf(saved)} />
      </p>
      <textarea ref={text} class="field" aria-label="Scenario text" readOnly rows={14} wrap="off" value={saved.text} />
      <div class="play-row">
        {written && (
          <button type="button" class="button" onClick={() => edit(written.line)}>
            Show in the editor
          </button>
        )}
        <button type="button" class="button" onClick={() => void copy()}>
          {isCopied ? "Copied" : "Copy"}
        </button>
        <button type="button" class="button primary" onClick={() => dialog.current?.close()}>
          Done
        </button>
      </div>
    </dialog>
  );
}

export function ScenarioDialog(): JSX.Element | null {
  return scenario.value ? <Saved saved={scenario.value} /> : null;
}
