import { expect, it } from "vitest";
import { percent } from "../../../workshop/simulation/wording.ts";

it("only what never happened is written as a share of nothing", () => {
  const shares = [0, 1 / 1_000_000, 1 / 30_000, 1 / 2_000, 1 / 1_000, 1 / 3, 1];
  expect(shares.map(percent)).toEqual(["0.0%", "0.0001%", "0.003%", "0.05%", "0.1%", "33.3%", "100.0%"]);
});
