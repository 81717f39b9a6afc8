import { evening } from "../evening/section.ts";
import type { Section } from "../report/section.ts";
import { worth } from "../worth/worth.ts";

/** The parts of the report that study practised players, in the order in which they are run and read. */
export const SECTIONS: readonly Section[] = [evening, worth];
