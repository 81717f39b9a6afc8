import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sourcesOf } from "../../../cli/files/locate.ts";
import { load } from "../../../dsl/load.ts";
import { versionStamp } from "../../../workshop/authoring/stamp/version-stamp.ts";
import { servedAddress, upload } from "../../support/app.ts";
import { openPlayground, openTab } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";

test("the folder's playtests stand beside the simulated odds, with other rules told apart, and a log can be uploaded", async () => {
  const { folder, write } = folderWith();
  cpSync("rules/mafia", join(folder, "wolves"), { recursive: true });
  const version = versionStamp(load(sourcesOf({ game: "mafia", variants: [], set: [] })));
  const page = await openPlayground({ address: await servedAddress(join(folder, "wolves")) });
  const card = (await openTab(page, "Balance")).getByLabel("At the table", { exact: true });
  await expect.poll(() => card.textContent()).toContain("can be shown beside");

  const players = await page.getByRole("combobox", { name: "Players", exact: true }).inputValue();
  const rows = ["mafia", "mafia", "mafia", "town", "twon"].map((outcome) => `${version};${players};${outcome};20`);
  write("wolves/playtests.csv", ["version;players;outcome;minutes", ...rows, `abc123;${players};town;35`].join("\n"));
  await expect.poll(() => card.textContent()).toContain("3 of 4");
  // For so few, the ends are Poisson's: 0.818 of 4 games for 3 events, and 0.0513 of 4 for the 1 that went otherwise.
  await card.getByRole("button", { name: /At the table: 75.*20\.4.*98\.7/ }).waitFor();
  await card
    .getByRole("button", { name: /Simulated: / })
    .first()
    .waitFor();
  expect(await card.textContent()).toMatch(/Other rules abc123.*Row 6, column C: the game has no outcome called twon/);
  expect(await card.getByRole("listitem").getByRole("code").allTextContents()).toEqual(["twon", "town"]);
  await card.getByRole("button", { name: "All (5)" }).click();
  await expect.poll(() => card.textContent()).toContain("of 5 games, 1 was played under other rules");

  await upload(page, "playtests.csv", "outcome\ntown\n");
  await expect.poll(() => card.textContent()).toContain("1 was logged with no version");
});
