import { call, run } from "../model/builders.ts";
import type { Statement } from "../model/program.ts";
import type { Name } from "../source/spans.ts";
import { didYouMean, nearest } from "../source/wording.ts";
import type { Checker, Pending } from "./context/checker.ts";
import { checkBalance } from "./declarations/balance.ts";
import { checkBot } from "./declarations/bots.ts";
import { reportUnattachedHooks } from "./declarations/hooks.ts";
import { declareKinds } from "./declarations/kinds.ts";
import { checkKit } from "./declarations/kit.ts";
import { checkLayout } from "./declarations/layout-hints.ts";
import { checkEndings, declareOutcomes } from "./declarations/outcomes.ts";
import { declareRoutine } from "./declarations/routines.ts";
import { checkScenarios } from "./declarations/scenarios.ts";
import { declareSheet, reportUnreadColumns } from "./declarations/sheets.ts";
import { textColumns } from "./declarations/text-columns.ts";
import { translateDeclarations } from "./declarations/translations.ts";
import { checkVariable, checkZone } from "./declarations/variables-and-zones.ts";
import { checkFlow } from "./flow/flow.ts";
import { checkComponents } from "./lints/components.ts";
import { reportLostChanges } from "./lints/lost-changes.ts";
import { reportUnknownChoices } from "./rules/choices.ts";
import { reportUnusedTexts } from "./rules/texts.ts";
import { fixed, formulaIn, usableEntries } from "./rules/yaml-values.ts";

function isFree(checker: Checker, name: Name): boolean {
  const [variable, zone] = [checker.variables, checker.zones].map((declared) => declared.get(name.text)?.name.span);
  const taken = variable ?? zone;
  return checker.isFree(name, taken && [variable ? "variable" : "zone", taken], ["players", "params", "original"]);
}

function declareAll(checker: Checker): void {
  for (const { key, value: data } of usableEntries(checker, "params", "parameter"))
    checker.defer(checker.params, key, () => {
      const value = fixed(checker, formulaIn(checker, data, key.text), "a parameter");
      return { id: key.text, span: key.span, value };
    });
  for (const { key, value } of usableEntries(checker, "variables", "variable"))
    if (isFree(checker, key)) checker.defer(checker.variables, key, () => checkVariable(checker, key, value));
  for (const { key, value } of usableEntries(checker, "zones", "zone"))
    if (isFree(checker, key)) checker.defer(checker.zones, key, () => checkZone(checker, key, value));
  for (const [kind, table] of declareKinds(checker)) declareSheet(checker, kind, table);
  for (const declaration of checker.rules.routines.values())
    if (isFree(checker, declaration.name)) declareRoutine(checker, declaration);
  declareOutcomes(checker);
}

function checkAll<Checked>(pending: Map<string, Pending<Checked>>): Checked[] {
  return [...pending.values()].flatMap((each) => each.get() ?? []);
}

function checkMain(checker: Checker): Statement[] {
  const { game, routines, problems } = checker;
  const calls = ["setup", "play"].flatMap((id) => {
    const entry = routines.get(id);
    if (!entry) return [];
    if (entry.routine.is !== "rule" || entry.routine.parameters.length > 0)
      checker.fail(
        entry.routine.span,
        `\`${id}\` starts the game, so it is a rule with nothing in brackets`,
        `write \`rule ${id}:\``,
      );
    entry.requireChecked();
    return [run(call(entry.routine, [], entry.routine.span))];
  });
  const play = routines.get("play")?.routine;
  if (!play && !problems.isExcused("play")) {
    const meant = routines.get(nearest("play", routines.keys()) ?? "")?.routine;
    checker.fail(
      meant?.span ?? game.span,
      "the game has no rule called `play`",
      meant
        ? { text: "did you mean `play` here?", replacements: ["play"] }
        : "write `rule play:` under `rules: |`, or in a .rules file listed under `include`",
    );
  }
  const span = play?.span ?? game.span;
  const unfinished: Statement = {
    is: "fail",
    message: () => "`play` came to its end, and no outcome holds",
    hint: "end it with `end with` and an outcome, or give an outcome a `when` that covers this",
    span,
  };
  return [...calls, run(call(checker.checkOutcomes, [], span)), unfinished];
}

/** Checks what nothing calls too. Under a variant, which may have replaced their callers, the game's own rules may lie unused. */
function checkUncalled(checker: Checker): void {
  const mayLieUnused = new Set(checker.layers.length > 1 ? checker.layers[0].declarations : []);
  for (const entry of checker.routines.values()) {
    if (entry.status !== "uncalled") continue;
    const { routine, declaration } = entry;
    if (!checker.routines.has("setup") && nearest(routine.id, ["setup"])) {
      checker.fail(
        routine.span,
        `nothing uses the rule \`${routine.id}\`, and the game has no \`setup\``,
        didYouMean("setup"),
      );
    } else if (!checker.problems.hasErrors && !mayLieUnused.has(declaration) && !declaration.replaces) {
      const hint =
        routine.is === "rule"
          ? "call it from another rule, or hook it on one with `before` or `after`"
          : "use it, or delete it";
      checker.problems.warning(routine.span, `nothing uses the ${routine.is} \`${routine.id}\``, hint, "unused");
    }
    entry.requireChecked();
    checker.finishQueue();
  }
}

/** Fills in the checker's game from its merged data and rules. */
export function checkGame(checker: Checker): void {
  const { game, problems } = checker;
  declareAll(checker);
  game.params = checkAll(checker.params);
  game.ranges = checkAll(checker.ranges);
  game.variables = checkAll(checker.variables);
  game.zones = checkAll(checker.zones);
  game.main = checkMain(checker);
  checker.finishQueue();
  checkEndings(checker);
  for (const { kind, columns, follow } of checker.sheets.values()) {
    const count = kind.is === "cards" ? columns.get("count")?.get() : undefined;
    if (count && "cells" in count) game.counts.set(kind, count);
    // A column named after a set is printed on the card, whether or not a rule reads it.
    for (const [id, column] of columns) if (checker.kinds.get(id)?.is === "set" && !follow) column.get();
  }
  checker.finishQueue();
  // Before the bots, which may read only what their seat sees.
  checkFlow(checker);
  game.bots = [...checker.rules.bots.values()].map((declaration) => checkBot(checker, declaration));
  checker.finishQueue();
  checker.waivers.isOpen = true;
  game.scenarios = checkScenarios(checker);
  checkUncalled(checker);
  game.kit = checkKit(checker);
  translateDeclarations(checker);
  checker.finishQueue();
  checkLayout(checker);
  reportUnattachedHooks(checker);
  reportUnknownChoices(checker);
  for (const sheet of checker.sheets.values()) reportUnreadColumns(checker, sheet);
  game.textColumns = [...checker.sheets.values()].flatMap((sheet) => textColumns(checker, sheet));
  reportUnusedTexts(checker);
  reportLostChanges(checker);
  checker.cardTests.report(problems);
  if (!problems.hasErrors) game.balance = checkBalance(checker.data, game, checker.layers, problems);
  if (!problems.hasErrors) checkComponents(game, problems);
}
