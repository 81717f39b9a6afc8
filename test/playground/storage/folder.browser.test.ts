import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { button, fromMenu, list, saveStatus, servedAddress, shareLink, upload, variantsOn } from "../../support/app.ts";
import { openFile, openPlayground, openTab } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { linesShown, typingAtEndOf } from "../../support/monaco.ts";
import { workbook } from "../../support/workbook.ts";

test("a save reaches the disk, a change on disk is noticed, a clash is asked about, and commits can be compared with", async () => {
  const { folder, read, write } = folderWith();
  cpSync("rules/pig", join(folder, "dice"), { recursive: true });
  const pig = read("dice/game.yaml");
  const withGoal = (goal) => pig.replace("goal: 100", `goal: ${goal}`).replaceAll("\n", "\r\n");
  for (const goal of [70, 80]) {
    write("dice/game.yaml", withGoal(goal));
    commitAll(folder, `Play to ${goal}`);
  }
  const page = await openPlayground({
    withoutOdds: true,
    address: await servedAddress(join(folder, "dice")),
    expectedErrors: /ERR_FAILED/,
  });

  await openFile(page, "game.yaml");
  await page.locator(".view-lines").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("# typed");
  await expect.poll(() => read("dice/game.yaml")).toBe(`${withGoal(80)}# typed`);

  write("dice/game.yaml", withGoal(50));
  const changes = await openTab(page, "Changes");
  const words = () => changes.getByRole("region", { name: "What has changed" }).textContent();
  await expect.poll(words).toContain("80 → 50");
  await list(page, "Compare with").selectOption({ index: 3 });
  await expect.poll(words).toContain("70 → 50");
  await expect
    .poll(() => changes.getByRole("region", { name: "Suggested commit message" }).textContent())
    .toContain("80 → 50");

  await page.reload();
  await openTab(page, "Changes");
  await expect.poll(words).toContain("70 → 50");

  const clash = async (mine, theirs) => {
    await page.route("**/folder/file*", (route) => route.abort());
    await page.getByRole("alert").getByText("cannot be reached").waitFor();
    await upload(page, "only.csv", String(mine));
    await button(page, mine > 1 ? "Replace" : "Add it to Pig").click();
    write("dice/only.csv", String(theirs));
    await page.unrouteAll({ behavior: "wait" });
    await page.getByRole("alert").getByText("only.csv was changed on disk").waitFor();
    expect([read("dice/only.csv"), await saveStatus(page)]).toEqual([String(theirs), "Not saved"]);
  };
  await clash(1, 2);
  await button(page, "Keep mine").click();
  await expect.poll(() => read("dice/only.csv")).toBe("1");
  await clash(3, 4);
  await button(page, "Take the one on disk").click();
  await expect.poll(() => saveStatus(page)).toBe("Saved in dice");
  expect(read("dice/only.csv")).toBe("4");
});

test("a folder of house rules extends a bundled game, and a link never writes to it", async () => {
  const { folder, read, run } = folderWith({ "quick.yaml": "name: Quick\nextends: pig\nparams: { goal: 20 }\n" });
  const page = await openPlayground({ address: await servedAddress(folder) });
  expect(await list(page, "Game").inputValue()).toBe("pig");
  await button(page, "New house rule").click();
  await expect.poll(() => readdirSync(folder).sort()).toEqual(["house-rule.yaml", "quick.yaml"]);
  expect(read("house-rule.yaml")).toBe("name: My house rule\nextends: pig\n");
  // The server's policy for workers lets them compile the rules.
  await page
    .getByText(/\d games/)
    .first()
    .waitFor();
  expect(run("check house-rule.yaml").status).toBe(0);

  await page.goto(await shareLink(page));
  await page.getByText("This game came in a link").waitFor();
  await button(page, "New house rule").click();
  await expect.poll(() => saveStatus(page)).toBe("Only in this browser");
  expect(await variantsOn(page)).toHaveLength(2);
  expect(readdirSync(folder).sort()).toEqual(["house-rule.yaml", "quick.yaml"]);
});

test("another editor's lines outlive an undo and a merge, and a clash outlives a reload", async () => {
  const { folder, read, write } = folderWith();
  cpSync("rules/pig", join(folder, "dice"), { recursive: true });
  const [path, pig] = ["dice/game.yaml", read("dice/game.yaml")];
  const address = await servedAddress(join(folder, "dice"));
  const page = await openPlayground({ withoutOdds: true, address, expectedErrors: /ERR_FAILED/ });
  page.on("dialog", (dialog) => void dialog.accept());
  const panel = await typingAtEndOf(page, "game.yaml");
  const onDisk = () => expect.poll(() => read(path));

  await page.keyboard.insertText("# mine\n");
  await onDisk().toBe(`${pig}# mine\n`);
  write(path, `${pig}# mine\n# theirs\n`);
  await expect.poll(() => linesShown(panel)).toContain("# theirs");
  await page.keyboard.press("ControlOrMeta+z");
  await fromMenu(page, "This file", "Undo all edits…");
  await button(page, "Undo them").click();
  await onDisk().toBe(`${pig}# theirs\n`);

  const atOnce = async (typed, written) => {
    await page.route("**/folder/file*", (route) => route.abort());
    await typingAtEndOf(page, "game.yaml");
    for (const key of ["ArrowUp", "End"]) await page.keyboard.press(key);
    await page.keyboard.insertText(typed);
    write(path, written);
    await page.unrouteAll({ behavior: "wait" });
  };
  await atOnce(" and mine", `# top\n${pig}# theirs\n`);
  await onDisk().toBe(`# top\n${pig}# theirs and mine\n`);

  await atOnce("!", `${pig}# theirs and mine?\n`);
  await button(page, "Keep both").waitFor();
  await page.reload();
  await button(page, "Keep both").click();
  await onDisk().toBe(`${pig}<<<<<<< this page\n# theirs and mine!\n=======\n# theirs and mine?\n>>>>>>> elsewhere\n`);
});

test("a folder's pictures are followed and saved, and a server that does not answer is not waited for", async () => {
  const { folder, read, write } = folderWith();
  cpSync("rules/pig", join(folder, "dice"), { recursive: true });
  const svg = (size) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`;
  write("dice/art/die.svg", svg(6));
  const address = await servedAddress(join(folder, "dice"));
  // Its ten seconds pass in two.
  const prepare = (fresh) =>
    fresh.addInitScript(() => {
      const timeout = AbortSignal.timeout.bind(AbortSignal);
      AbortSignal.timeout = (time) => timeout(document.body?.dataset.hurry ? time / 5 : time);
    });
  const page = await openPlayground({ withoutOdds: true, address, prepare });
  await fromMenu(page, "Files", "Pictures…");
  const width = () =>
    page
      .getByRole("dialog")
      .locator("img")
      .evaluate((each: HTMLImageElement) => each.naturalWidth);
  await expect.poll(width).toBe(6);
  write("dice/art/die.svg", svg(20));
  await expect.poll(width).toBe(20);
  await button(page, "Close").click();

  await page.evaluate(() => (document.body.dataset.hurry = "yes"));
  let isAnswering = false;
  await page.route("**/folder/picture*", (route) => (isAnswering ? route.continue() : undefined));
  await upload(page, "cup.svg", svg(1));
  await page.getByRole("alert").getByText("is not answering").waitFor();
  expect(await saveStatus(page)).toBe("Not saved");
  isAnswering = true;
  await expect.poll(() => saveStatus(page)).toBe("Saved in dice");
  expect(read("dice/art/cup.svg")).toBe(svg(1));
});

test("a game started from a workbook is saved in the folder, follows that workbook, and plays from a link", async () => {
  const { folder } = folderWith();
  const cards = (name: string) =>
    workbook({
      Cards: [
        ["Name", "Qty"],
        [name, 10],
        [`${name} chief`, 10],
      ],
    });
  const page = await openPlayground({ withoutOdds: true, address: await servedAddress(folder) });
  const first = cards("Imp");
  await upload(page, "beasts.xlsx", first);
  await button(page, "Start the game").click();
  await expect.poll(() => page.title()).toBe("Beasts · houserules");
  const file = join(folder, "beasts/beasts.xlsx");
  expect(readFileSync(file)).toEqual(Buffer.from(first));

  writeFileSync(file, cards("Troll"));
  const trolls = page.getByRole("tabpanel", { name: "Table" }).locator(".table-room").getByText(/Troll/);
  await trolls.first().waitFor();
  await openFile(page, "beasts.xlsx");
  await page.getByText("beasts.xlsx is a workbook").waitFor();
  const visitor = await openPlayground({ withoutOdds: true, address: await shareLink(page) });
  await visitor.getByText("This game came in a link").waitFor();
  await visitor.locator(".table-room").getByText(/Troll/).first().waitFor();
});
