import { openGame } from "../../cli/files/locate.ts";
import { Engine } from "../../interpreter/engine.ts";
import { lower } from "../../interpreter/runtime.ts";
import { type Player, ratesOf } from "./rounds.ts";

const PLAYERS = { infection2: 6, "intrigue-city": 4, "crazy-eights": 4 };

export const KNOWLEDGE_PARTS = Object.keys(PLAYERS).map((id) => `knowledge:${id}`);

/** What it costs random play in the fast engine to keep up what every seat knows. */
export function measureKnowledge(part: string): void {
  const id = part.split(":")[1];
  const { rules } = openGame({ game: id, variants: [], set: [] });
  const players = [false, true].map((knowledge): Player => {
    const engine = new Engine(lower(rules, PLAYERS[id], [], { knowledge }));
    return (from, to) => {
      for (let index = from; index < to; index++) engine.playAtRandom(0, index);
      if (engine.notice) throw new Error(engine.notice);
    };
  });
  const [without, kept] = ratesOf(players);
  const [plain, knowing] = [without, kept].map((rate) => Math.round(rate).toLocaleString("en"));
  console.log(
    `${id}, ${PLAYERS[id]} players, keeping what seats know: ${plain} → ${knowing} games a CPU second, with ÷ without ${(kept / without).toFixed(2)}`,
  );
}
