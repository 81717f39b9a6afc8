import { test } from "vitest";
import { FUNCTIONS, signaturesOf } from "../../dsl/check/rules/functions.ts";
import { BUILT_IN_ICONS } from "../../dsl/model/built-in-icons.ts";
import { CARD_STEPS } from "../../dsl/steps/card-steps.ts";
import { CONTROL_STEPS } from "../../dsl/steps/control-steps.ts";
import type { StepDeclaration } from "../../dsl/steps/declaration.ts";
import { VALUE_STEPS } from "../../dsl/steps/value-steps.ts";
import { ICON_CREDIT } from "../../workshop/art/credit.ts";
import { expectGenerated, markdownTable } from "./generated.ts";

function stepTable(steps: Record<string, StepDeclaration>): string {
  const rows = Object.values(steps).flatMap(({ help }) => help.map(([example, about]) => [`\`${example}\``, about]));
  return markdownTable(["example", "what it does"], rows);
}

function functionTable(): string {
  const rows = [...FUNCTIONS].map(([name, declared]) => [
    signaturesOf(name, declared)
      .map((signature) => `\`${signature}\``)
      .join(" or "),
    `\`${declared.example}\``,
    declared.about,
  ]);
  return markdownTable(["function", "example", "gives"], rows);
}

test("the reference's tables are in the words that stand beside the code", async () => {
  await expectGenerated("docs/language.md", {
    functions: functionTable(),
    "value steps": stepTable(VALUE_STEPS),
    "control steps": stepTable(CONTROL_STEPS),
    "card steps": stepTable(CARD_STEPS),
  });
});

test("the manual names every built-in icon, and gives their credit", async () => {
  const icons = [...BUILT_IN_ICONS];
  const rows = [...new Set(icons.map(([, { group }]) => group))].map((group) => [
    group,
    icons.flatMap(([name, icon]) => (icon.group === group ? `\`${name}\`` : [])).join(" "),
  ]);
  await expectGenerated("docs/art.md", { icons: `${markdownTable(["sort", "names"], rows)}\n${ICON_CREDIT}\n` });
});
