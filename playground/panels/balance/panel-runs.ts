import { computed } from "@preact/signals";
import { LEARNED, LEARNING_STRENGTH } from "../../../workshop/bots.ts";
import { type Attendance, memberInWords } from "../../../workshop/simulation.ts";
import { trainerFor } from "../../workers/trainer.ts";
import { openCount } from "../../workspace/state.ts";
import { type ComparedRuns, isPanel, runsAt, type Table, tableBot, tableOnShow, writtenBots } from "./wanted.ts";

/** A member with the players on show. One that only the base or only the edited rules have has no table. */
type Seat = Attendance & { table?: Table };

/** The members besides random bots, whose runs are those on show. There are none unless the panel is picked. */
export const panelSeats = computed<Seat[]>(() => {
  const shown = tableOnShow.value;
  const written = shown?.sides.map(({ snapshot }) => writtenBots.value.get(snapshot.number));
  if (!shown || !isPanel.value || !written?.every((ids) => ids !== undefined)) return [];
  const { players, sides } = shown;
  const learner = `${LEARNED}:${tableBot.value.split(":")[1] ?? LEARNING_STRENGTH.usual}`;
  const lesson = { players, bots: [learner], opening: openCount.value };
  const tableOf = (bot: string, own = sides): Table => ({
    players,
    bots: Array<string>(players).fill(bot),
    sides: own,
  });
  const training = sides.map(({ snapshot }) => ({ snapshot, trainer: trainerFor({ ...lesson, snapshot }) }));
  return [
    { is: "learnt", bot: learner, table: tableOf(learner, training) },
    ...[...new Set(written.toReversed().flat())].map((bot): Seat => {
      const member = { is: "written", bot } as const;
      if (written.every((ids) => ids.includes(bot))) return { ...member, table: tableOf(bot) };
      const whose = written[0]!.includes(bot) ? "the base has" : "your rules have";
      return { ...member, absence: `Only ${whose} ${memberInWords(member)}, so it is left out.` };
    }),
  ];
});

export type MemberRuns = Attendance & { runs: ComparedRuns };

/** Learnt bots have no runs until they are trained. */
export const panelRuns = computed<MemberRuns[]>(() =>
  panelSeats.value.map(({ table, ...member }) => ({ ...member, runs: table ? runsAt(table) : [] })),
);
