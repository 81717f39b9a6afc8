import { evening } from "../evening/section.ts";
import { habits } from "../habits/section.ts";
import type { Section } from "../report/section.ts";
import { strategies } from "../strategies/section.ts";
import { worth } from "../worth/worth.ts";

/** The parts of the report that study practised players, in the order in which they are run and read. */
export const SECTIONS: readonly Section[] = [habits, strategies, evening, worth];
