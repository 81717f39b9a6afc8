import { describe, expect, it } from "vitest";
import { Sessions } from "../../playground/play/sessions.ts";
import { STONES } from "../cli/small-games.ts";
import { dedent } from "../support/games.ts";

const rulesOf = (text) => ({ texts: { "game.yaml": dedent(text) }, game: "game.yaml", variants: [], set: [] });
const RULES = rulesOf(STONES.replace("players: 2", "players: { min: 2, max: 3 }"));

function recordOf(...options: string[]) {
  const steps = options.map((option, turn) => ({ seat: turn % 2, choice: "play.amount", option }));
  return { format: 1, game: "", variants: [], set: [], players: 2, seed: 1, index: 0, steps };
}

function opened() {
  const sessions = new Sessions();
  const ask = (request) => sessions.answer({ request, options: {} });
  const saved = { record: recordOf("2", "3"), seats: [], asides: [] };
  return { ask, first: ask({ is: "open", rules: RULES, language: "en", saved, eyes: "players" }) };
}

describe("the table's worker", () => {
  it("shows a watched game from its start, and then the visitor's own as it was left", () => {
    const { ask, first } = opened();
    const { frame, saved } = ask({ is: "watch", watched: { rules: RULES, record: recordOf("3", "3", "3") } });
    expect(frame).toMatchObject({ isRecording: true, eyes: "all-seeing", shown: { moment: 0, moments: 3 } });
    expect(saved).toEqual(first.saved);
    expect(ask({ is: "step", moments: 5 }).frame?.shown?.scene.isOver).toBe(true);
    expect(ask({ is: "watch" })).toEqual(first);
  });

  it("drops a choice that was clicked at an earlier moment", () => {
    const { ask, first } = opened();
    expect(ask({ is: "choose", moment: 0, seat: 0, option: "2" })).toEqual(first);
    expect(ask({ is: "choose", moment: 2, seat: 0, option: "2" }).saved?.record.steps).toHaveLength(3);
  });

  it("sets the game aside when the number of players changes", () => {
    const { frame, saved } = opened().ask({ is: "edit", rules: RULES, language: "en", players: 3 });
    expect(frame?.seats).toHaveLength(3);
    expect(saved?.asides).toMatchObject([{ players: 2, steps: recordOf("2", "3").steps }]);
  });

  it("keeps the game when a record is for a number of players that the rules do not allow", () => {
    const { ask, first } = opened();
    expect(ask({ is: "deal", record: { ...recordOf(), players: 7 } })).toEqual({
      ...first,
      problem: { message: "Stones is for 2 to 3 players, not 7" },
    });
  });
});
