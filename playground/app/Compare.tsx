import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { commits, readCommits, rulesAt } from "../storage/commits.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { comparison, houseRule, original, wantedComparison } from "../workspace/state.ts";

function chosen(): string {
  return comparison.value.is === "commit" ? comparison.value.id : comparison.value.is;
}

async function choose(select: HTMLSelectElement): Promise<void> {
  const [{ value: id }, game] = [select, original.peek().id];
  if (id === "game" || id === "without") {
    wantedComparison.value = { is: id };
    return;
  }
  try {
    const rules = await rulesAt(id);
    if (!rules) throw new Error("this game was not there at that commit: pick a later one");
    if (select.value === id && original.peek().id === game) wantedComparison.value = { is: "commit", id, rules };
  } catch (error) {
    notify("warning", sentenceOf(error));
    select.value = chosen();
  }
}

export function Compare(): JSX.Element {
  const isInFolder = original.value.home === "folder";
  useEffect(() => {
    if (!isInFolder) return undefined;
    // Commits are made in another window.
    const refresh = (): void => void readCommits();
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [isInFolder]);
  return (
    <label class="app-compare hstack">
      <span class="muted">Compare with</span>
      <select
        class="app-setting"
        aria-label="Compare with"
        value={chosen()}
        onChange={(event) => void choose(event.currentTarget)}
      >
        <option value="game">the base game</option>
        <option value="without" disabled={!houseRule.value}>
          all but this house rule
        </option>
        {isInFolder && commits.value.length > 0 && (
          <optgroup label="The same rules at a commit">
            {commits.value.map(({ id, subject, date }) => (
              <option key={id} value={id}>{`${subject} (${date.slice(0, 10)}, ${id.slice(0, 7)})`}</option>
            ))}
          </optgroup>
        )}
      </select>
    </label>
  );
}
