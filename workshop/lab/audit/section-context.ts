import { mean, range } from "d3-array";
import { atRandom, Engine } from "../../../interpreter/engine.ts";
import type { PlayedTable, PractisedTable, SectionContext } from "../report/section.ts";
import type { AuditContext } from "./findings.ts";
import { figuresAt } from "./who-wins.ts";

/** The chance of any false finding that all the sections together may take. With the audit's own checks it makes one in twenty. */
const FALSE_ALARMS_OF_SECTIONS = 0.04;
const GAMES_TO_FIND_A_CHOICE = 200;

function playedTable(context: AuditContext): PlayedTable {
  const decisions = mean(context.scan.endings, (ending) => ending.decisions) ?? 0;
  return { seating: context.seating, figures: figuresAt(context), decisions };
}

export function practisedTable(context: AuditContext): PractisedTable {
  const { trainings = {} } = context.seating;
  const own = Object.values(trainings)[0] ?? [];
  return {
    ...playedTable(context),
    seating: { ...context.seating, trainings },
    strength: own[0]?.strength ?? 0,
    hasLearnt: own.map(({ beatsRandom }) => beatsRandom),
  };
}

/** Whether their games say anything of skilled play. */
export function isSkilled({ hasLearnt }: PractisedTable): boolean {
  return 2 * hasLearnt.filter(Boolean).length >= hasLearnt.length;
}

/** Where nobody ever has two options, random play is the only play. None of the table's games may have failed. */
export function hasChoices({ game, seating: { players, seed }, scan }: AuditContext): boolean {
  const engine = new Engine(game.program(players), "reference");
  let isOpen = false;
  return range(Math.min(scan.games, GAMES_TO_FIND_A_CHOICE)).some((index) => {
    const random = atRandom(players, seed, index);
    engine.play({
      chance: (size) => random.chance(size),
      decide: (seat, options) => {
        isOpen ||= options > 1;
        return random.decide(seat, options);
      },
    });
    return isOpen;
  });
}

/** `tables` has the random bots' first, and the learnt bots' second. */
export function contextOfSections(tables: readonly AuditContext[], sections: number): SectionContext {
  const [random, learnt, ...written] = tables;
  const { game, rules, scheduler, signal, cache, onProgress } = random!;
  return {
    game,
    rules,
    scheduler,
    signal,
    cache,
    onProgress,
    random: playedTable(random!),
    practised: practisedTable(learnt!),
    written: written.filter(({ scan }) => scan.failures.length === 0).map(playedTable),
    falseAlarms: FALSE_ALARMS_OF_SECTIONS / Math.max(1, sections),
  };
}
