import { existsSync } from "node:fs";
import { findChromium } from "../../cli/print/find-chromium.ts";

const { HOUSERULES_CHROMIUM } = process.env;

export const CHROMIUM = HOUSERULES_CHROMIUM && !existsSync(HOUSERULES_CHROMIUM) ? undefined : findChromium();

export const NO_CHROMIUM = HOUSERULES_CHROMIUM
  ? `HOUSERULES_CHROMIUM names ${HOUSERULES_CHROMIUM}, which is not there`
  : "there is no Chromium on PATH: install it, or set HOUSERULES_CHROMIUM to the program";
