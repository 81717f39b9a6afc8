import { expect, test } from "vitest";
import { importProblem } from "../../build/import-order.js";

const problem = (from, to) => importProblem(from.split("/"), to.split("/"));

test.each([
  ["workshop/lab/audit/audit.ts", "dsl/model.ts"],
  ["dsl/check/rules/calls.ts", "dsl/model/types.ts"],
  ["dsl/load.ts", "dsl/loader/analyse.ts"],
  ["dsl/model/types.ts", "dsl/model/game.ts"],
])("%s may import %s", (from, to) => expect(problem(from, to)).toBeUndefined());

test.each([
  ["workshop/lab/audit/audit.ts", "dsl/model/game.ts", "the top of dsl/"],
  ["dsl/model/game.ts", "interpreter/game.ts", "only the folders before it"],
  ["playground/app/App.tsx", "cli/files.ts", "only the folders before it"],
  ["dsl/model/game.ts", "dsl/check/game.ts", "only the folders before it"],
  ["dsl/model/game.ts", "dsl/unlisted/new.ts", "only the folders before it"],
  ["dsl/editor/hover.ts", "dsl/load.ts", "loose files"],
])("%s may not import %s", (from, to, reason) => expect(problem(from, to)).toContain(reason));
