import { batch } from "@preact/signals";
import { counted, fileName, UsageError } from "../../../dsl/source.ts";
import {
  type CellValue,
  changeFor,
  type GridCell,
  type Revision,
  revisedTexts,
  sameValue,
  type TableCommand,
  type Tweak,
} from "../../../workshop/authoring.ts";
import { snapshotOf } from "../../workers/rules-snapshot.ts";
import { edited, houseRule, isReadOnly, nextHouseRule, openCount, openFile } from "../../workspace/state.ts";
import { offeredVariants } from "../../workspace/variants.ts";
import { isInGame } from "./destination.ts";
import { take } from "./history.ts";
import { gridWorker, showReport } from "./state.ts";

const REFUSED = "Nothing was changed.";

/** Writes all of a revision as one step to undo, or says why not and writes none of it. */
function write(revision: Revision, tweaks: readonly Tweak[] = []): boolean {
  const { texts } = edited.peek();
  const fresh = nextHouseRule();
  const path = houseRule.peek() ?? fresh.path;
  try {
    const revised = Object.entries(revisedTexts((each) => texts[each] ?? fresh.text, revision, path));
    const locked = revised.find(([each]) => isReadOnly(each));
    if (locked) throw new UsageError(`this would change ${fileName(locked[0])}, which is part of the bundled game`);
    const values = (side: (tweak: Tweak) => CellValue): Map<string, CellValue> =>
      new Map(tweaks.map((tweak) => [tweak.cell.id, side(tweak)]));
    batch(() => {
      take({
        from: {
          texts: new Map(revised.map(([each]) => [each, texts[each]])),
          values: values(({ cell }) => cell.value),
        },
        to: { texts: new Map(revised), values: values(({ value }) => value) },
      });
      if (houseRule.peek() === fresh.path) openFile.value = fresh.path;
    });
    return true;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    showReport({ heading: REFUSED, problems: [error.message] });
    return false;
  }
}

export function setCell(cell: GridCell, value: CellValue): void {
  if (!sameValue(value, cell.value)) write({ changes: [changeFor({ cell, value })] }, [{ cell, value }]);
}

/** Several cells at once are reported. */
export function setCells(tweaks: readonly Tweak[], what: string): void {
  if (tweaks.length > 0 && write({ changes: tweaks.map(changeFor) }, tweaks))
    showReport({ heading: `${what} changed ${counted(tweaks.length, "cell")}.`, isDone: true });
}

/** Gives the id of the row or column that the command made. */
export async function runCommand(table: string, command: TableCommand): Promise<string | undefined> {
  const [rules, opening] = [edited.peek(), openCount.peek()];
  const request = {
    edited: snapshotOf(rules),
    houseRule: houseRule.peek(),
    isInGame: isInGame.peek(),
    offVariants: offeredVariants.peek().filter((path) => !rules.variants.includes(path)),
  };
  try {
    const { revision, made, ...news } = await gridWorker.call("revise", [request, table, command], { isUrgent: true });
    if (opening !== openCount.peek()) return undefined;
    // It was worked out for rules that have changed since.
    if (rules !== edited.peek()) return await runCommand(table, command);
    if (revision && !write(revision)) return undefined;
    showReport({ ...news, isDone: revision !== undefined });
    return revision && made;
  } catch (error) {
    showReport({ heading: REFUSED, problems: [(error as Error).message] });
    return undefined;
  }
}
