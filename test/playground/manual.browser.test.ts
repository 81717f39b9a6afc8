import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { servedAddress } from "../support/app.ts";
import { openPlayground } from "../support/browser.ts";
import { folderWith } from "../support/command.ts";

test("the manual is one click away under a sub-path, is fetched only then, and can be searched", async () => {
  const fetched: string[] = [];
  const page = await openPlayground({
    withoutOdds: true,
    game: "pig",
    prepare: (blank) => blank.on("request", (request) => fetched.push(request.url())),
  });
  const [manual] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Manual" }).click(),
  ]);
  expect(fetched.filter((url) => url.includes("manual"))).toEqual([]);
  await page.close();

  await manual.getByRole("main").getByRole("link", { name: "The playground" }).click();
  await manual.getByRole("main").getByRole("link", { name: "moved by more than luck would explain" }).click();
  const top = (name: string) =>
    expect.poll(async () => (await manual.getByRole("heading", { name, exact: true }).boundingBox())!.y);
  await top("Reading a change").toBeLessThan(100);
  await top("Reading a change").toBeGreaterThan(50);
  await manual.goBack();
  await manual.getByRole("heading", { name: "The playground", level: 1 }).waitFor();

  await manual.getByRole("searchbox").fill("encodngs");
  await manual.getByRole("link", { name: /^Cards in a spreadsheet › Encodings/ }).click();
  await manual.getByRole("main").getByText("Windows-1252").first().waitFor();
});

test("the command serves every page of the manual, with its pictures and with links that lead somewhere", async () => {
  const manual = await openPlayground({ address: `${await servedAddress(folderWith().folder)}manual.html` });
  await manual.getByRole("main").waitFor();
  const { seen, broken, pictures } = await manual.evaluate(async () => {
    const [links, ids, widths] = [new Set(["index"]), new Set<string>(), [] as number[]];
    for (const link of links) {
      if (link.includes("/")) continue;
      location.hash = link;
      while (!document.querySelector(`main [id^="${link}/"]`)) await new Promise((resolve) => setTimeout(resolve));
      for (const { id } of document.querySelectorAll("main [id]")) ids.add(id);
      for (const anchor of document.querySelectorAll("main a:not([target])")) {
        const address = decodeURI(anchor.getAttribute("href")!.slice(1));
        links.add(address.split("/")[0]).add(address);
      }
      for (const image of document.querySelectorAll<HTMLImageElement>("main img"))
        widths.push(await image.decode().then(() => image.naturalWidth));
    }
    return {
      seen: [...links],
      broken: [...links].filter((each) => each.includes("/") && !ids.has(each)),
      pictures: widths,
    };
  });
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md") && name !== "README.md");
  expect(seen).toEqual(expect.arrayContaining(pages.map((name) => name.slice(0, -3))));
  expect(broken).toEqual([]);
  expect(pictures.length).toBeGreaterThan(10);
  expect(Math.min(...pictures)).toBeGreaterThan(300);
});
