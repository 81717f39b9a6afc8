import { CHROMIUM, NO_CHROMIUM } from "../support/chromium.ts";

/** Opens the built playground at a laptop's size, hands over the page and its browser, and closes both afterwards. */
export async function withBuiltPage(use) {
  if (!CHROMIUM) throw new Error(NO_CHROMIUM);
  // These two find their own files by path, so they are kept out of a benchmark's bundle.
  const [{ chromium }, { preview }] = await Promise.all(["playwright-core", "vite"].map((name) => import(name)));
  const server = await preview({
    configFile: false,
    logLevel: "silent",
    build: { outDir: "dist/playground" },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(600_000);
    await page.goto(server.resolvedUrls.local[0]);
    await use(page, browser);
  } finally {
    await browser.close();
    await server.close();
  }
}
