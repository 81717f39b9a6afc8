import type { JSX } from "preact";
import { fileName } from "../../../dsl/source.ts";
import type { SavedScenario } from "../../../workshop/table.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { houseRule, reveal } from "../../workspace/state.ts";
import { scenario } from "./state.ts";

function outcomeOf({ id, written, problem }: SavedScenario): string {
  if (problem) return `This does not pass as it stands: ${problem}.`;
  if (written) return `\`${id}\` passes, and is now in ${fileName(houseRule.value ?? "")}.`;
  return `\`${id}\` passes. Copy it into a .rules file, or under \`rules: |\` in a house rule.`;
}

function close(): void {
  scenario.value = undefined;
}

function edit(line: number): void {
  close();
  reveal({ file: houseRule.peek() ?? "", line });
}

export function ScenarioDialog(): JSX.Element | null {
  const saved = scenario.value;
  if (!saved) return null;
  const { text, written } = saved;
  return (
    <Dialog isWide title="This position as a scenario" onClose={close}>
      <p>
        <TextWithCode text={outcomeOf(saved)} />
      </p>
      <textarea class="field play-scenario" aria-label="Scenario" readOnly rows={14} wrap="off" value={text} />
      <div class="dialog-buttons">
        {written && (
          <button type="button" class="button" onClick={() => edit(written.line)}>
            Show in the editor
          </button>
        )}
        <CopyButton class="button" label="Copy" text={text} />
        <button type="button" class="button primary" onClick={close}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
