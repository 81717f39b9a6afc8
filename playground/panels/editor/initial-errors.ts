import { effect } from "@preact/signals";
import type { RuleTexts } from "../../../dsl/source.ts";
import { bundledGame } from "../../workspace/bundled.ts";
import { lastGood, mendedBase, openCount, original, plainRules } from "../../workspace/state.ts";
import { differences, textsWhere } from "../../workspace/texts.ts";
import { offeredVariants } from "../../workspace/variants.ts";
import { services } from "./services.ts";

// Work may have errors from the moment that it is opened: it was left so, or an earlier release let them pass.

/** Files with errors are no base to compare with, so their first sound state stands in for them. */
async function mendBase(good: RuleTexts, opening: number): Promise<void> {
  const game = original.peek();
  if (game.texts === bundledGame(game.id)?.texts || differences(game.texts, good.texts).length === 0) return;
  const found = await services.call("check", [plainRules(game)], { isUrgent: true }).catch(() => undefined);
  if (!found || found.summary || opening !== openCount.peek()) return;
  if (original.peek().home !== "copy") return void (mendedBase.value = { of: game.texts, texts: good.texts });
  // A game of one's own keeps its mended files, or after a reload all that was changed since would count as mending.
  const isNewVariant = (path: string): boolean =>
    offeredVariants.peek().includes(path) && !Object.hasOwn(game.texts, path);
  original.value = { ...original.peek(), texts: textsWhere(good.texts, (path) => !isNewVariant(path)) };
}

export function handleInitialErrors(): void {
  let mendedFor = -1;
  effect(() => {
    const [opening, good] = [openCount.value, lastGood.value];
    if (good && mendedFor !== opening) {
      mendedFor = opening;
      void mendBase(good, opening);
    }
  });
}
