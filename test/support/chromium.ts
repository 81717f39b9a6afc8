import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const { HOUSERULES_CHROMIUM, PATH = "" } = process.env;
const places = HOUSERULES_CHROMIUM
  ? [HOUSERULES_CHROMIUM]
  : NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));

export const CHROMIUM = places.find((path) => existsSync(path));

export const NO_CHROMIUM = HOUSERULES_CHROMIUM
  ? `HOUSERULES_CHROMIUM names ${HOUSERULES_CHROMIUM}, which is not there`
  : "there is no Chromium on PATH: install it, or set HOUSERULES_CHROMIUM to the program";
