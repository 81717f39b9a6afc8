import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { COMMAND } from "./command.ts";

// What a designer does with the playground's top bar and menus.

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const list = (page: Page, name: string) => page.getByRole("combobox", { name, exact: true });
export const saveStatus = (page: Page) => page.getByRole("status", { name: "Saving" }).textContent();
export const variantsOn = (page: Page) =>
  page.getByRole("list", { name: "Variants that are on" }).getByRole("listitem").allTextContents();

export async function fromMenu(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await button(page, item).click();
}

export async function switchOn(page: Page, name: string) {
  await button(page, "Variants").click();
  await page.getByRole("checkbox", { name, exact: true }).check();
  await page.keyboard.press("Escape");
}

export async function upload(page: Page, name: string, content: string | Uint8Array) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    fromMenu(page, "Files", "Upload files or a zip…"),
  ]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

/** Every file of the open game, by way of the download. */
export async function downloadedBytes(page: Page): Promise<Record<string, Uint8Array>> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    fromMenu(page, "Files", "Download all as a zip"),
  ]);
  return unzipSync(readFileSync(await download.path()));
}

export async function downloaded(page: Page): Promise<Record<string, string>> {
  const entries = Object.entries(await downloadedBytes(page));
  return Object.fromEntries(entries.map(([path, bytes]) => [path, strFromU8(bytes)]));
}

/** The drafts in the page's database, by id. */
export function storedDrafts(page: Page): Promise<Record<string, string>> {
  return page.evaluate(async () => {
    const answer = (request) => new Promise<never>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database: IDBDatabase = await answer(indexedDB.open("houserules"));
    const store = database.transaction("drafts").objectStore("drafts");
    const [ids, drafts]: string[][] = await Promise.all([answer(store.getAllKeys()), answer(store.getAll())]);
    database.close();
    return Object.fromEntries(ids.map((id, at) => [id, drafts[at]]));
  });
}

/** Has every write to this tab's database fail, as when the quota is used up. Gives the way to make room. */
export async function withFullStore(page: Page) {
  await page.evaluate(() => {
    document.body.dataset.full = "yes";
    IDBObjectStore.prototype.put = new Proxy(Reflect.get(IDBObjectStore.prototype, "put"), {
      apply(put, store, values) {
        const request = Reflect.apply(put, store, values);
        if (document.body.dataset.full) request.addEventListener("success", () => store.transaction.abort());
        return request;
      },
    });
  });
  return () => page.evaluate(() => delete document.body.dataset.full);
}

export async function shareLink(page: Page) {
  await button(page, "Share").click();
  await page.getByText(/^[\d,]+ characters\.$/).waitFor();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await button(page, "Close").click();
  return link;
}

/** Runs `houserules playground` on a folder until the test ends, and gives the address that it prints. */
export async function servedAddress(folder: string) {
  const child = spawn(process.execPath, [COMMAND, "playground", folder, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const [output] = await once(child.stdout, "data");
  return /http:\S+/.exec(String(output))![0];
}
