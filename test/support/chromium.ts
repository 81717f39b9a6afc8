import { existsSync } from "node:fs";
import { findChromiums } from "../../cli/commands/print/find-chromium.ts";

const { HOUSERULES_CHROMIUM } = process.env;

export const CHROMIUM = HOUSERULES_CHROMIUM && !existsSync(HOUSERULES_CHROMIUM) ? undefined : findChromiums()[0];

export const NO_CHROMIUM = HOUSERULES_CHROMIUM
  ? `HOUSERULES_CHROMIUM names ${HOUSERULES_CHROMIUM}, which is not there`
  : "no Chrome, Chromium or Edge was found (install one, or set HOUSERULES_CHROMIUM to the program)";
