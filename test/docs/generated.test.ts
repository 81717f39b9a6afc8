import { test } from "vitest";
import { expectGenerated } from "./generated.ts";

test("the reference's tables are in the words that stand beside the code", async () => {
  await expectGenerated("docs/language.md", {});
});
