import { expect, test } from "vitest";
import { Pace } from "../../../../workshop/table/host/pace.ts";

test("once slow bots overrun a wait, every later one of its sort allows for them, up to three seconds", () => {
  const pace = new Pace(900);
  for (const milliseconds of [800, 200]) pace.overran("reply", milliseconds);
  expect([pace.lengthOf("reply"), pace.lengthOf("beat")]).toEqual([1000, 900]);
  pace.overran("beat", 60_000);
  expect(pace.lengthOf("beat")).toBe(3000);
});
