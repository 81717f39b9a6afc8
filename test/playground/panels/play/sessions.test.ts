import { describe, expect, it } from "vitest";
import { Sessions } from "../../../../playground/panels/play/sessions.ts";
import { SPIES, STONES } from "../../../cli/small-games.ts";
import { dedent } from "../../../support/games.ts";

const rulesOf = (text) => ({ texts: { "game.yaml": dedent(text) }, game: "game.yaml", variants: [], set: [] });
const RULES = rulesOf(STONES.replace("players: 2", "players: { min: 2, max: 3 }"));

function recordOf(...options: string[]) {
  const steps = options.map((option, turn) => ({ seat: turn % 2, choice: "play.amount", option }));
  return { format: 1, game: "", variants: [], set: [], players: 2, seed: 1, index: 0, steps };
}

const SPARE_SEED = 77;

function opened(rules = RULES, record = recordOf("2", "3")) {
  const sessions = new Sessions();
  const ask = (request) => sessions.answer({ request, options: {}, spareSeed: SPARE_SEED });
  const saved = { record, seats: [], asides: [] };
  return { ask, first: ask({ is: "open", rules, language: "en", saved, viewpoint: "players" }) };
}

describe("the table's worker", () => {
  it("shows a watched game from its start, and then the visitor's own as it was left", () => {
    const { ask, first } = opened();
    const { frame, saved } = ask({ is: "watch", watched: { rules: RULES, record: recordOf("3", "3", "3") } });
    expect(frame).toMatchObject({ isRecording: true, viewpoint: "all-seeing", shown: { moment: 0, moments: 3 } });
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
    expect(saved?.record).toMatchObject({ seed: SPARE_SEED, steps: [] });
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

describe("a deal whose secrets have been on the screen", () => {
  const SECRET = rulesOf(SPIES);
  const DEAL = { ...recordOf(), players: 3 };
  const seats = (...people) => [0, 1, 2].map((seat) => (people.includes(seat) ? "human" : "random"));

  it.each([[[0, 1]], [[1]], [[0, 1, 2]]])("is not kept when the people become %j", (people) => {
    const { ask, first } = opened(SECRET, DEAL);
    expect(JSON.stringify(first.frame)).toMatch(/walnut/i);
    ask({ is: "arrange", viewpoint: 0 });
    const { frame, saved, spoilt } = ask({ is: "arrange", seats: seats(...people) });
    expect([saved?.record.seed, spoilt?.seed]).toEqual([SPARE_SEED, 1]);
    expect(saved?.seats).toEqual(seats(...people));
    expect(frame?.cover !== undefined).toBe(people.length > 1);
  });

  it("is kept when a bot is changed or takes over, by the all-seeing, and where nothing is secret", () => {
    const seedAfter = ({ ask }, ...requests) =>
      requests.map((each) => ask({ is: "arrange", ...each })).at(-1).saved.record.seed;
    expect(seedAfter(opened(SECRET, DEAL), { seats: ["human", "search", "random"] }, { seats: seats() })).toBe(1);
    expect(seedAfter(opened(SECRET, DEAL), { viewpoint: "all-seeing" }, { seats: seats(0, 1) })).toBe(1);
    expect(seedAfter(opened(), { seats: ["human", "human"] })).toBe(1);
  });

  it("is not shown from a chart while it is being played", () => {
    const { ask } = opened(SECRET, DEAL);
    const watch = (record) => ask({ is: "watch", watched: { rules: SECRET, record } });
    const { frame, problem } = watch(DEAL);
    expect(problem?.message).toContain("the very deal");
    expect(JSON.stringify(frame)).not.toMatch(/"all-seeing"/);
    expect(watch({ ...DEAL, index: 1 }).frame?.isRecording).toBe(true);
    ask({ is: "watch" });
    ask({ is: "arrange", viewpoint: "all-seeing" });
    expect(watch(DEAL).frame?.isRecording).toBe(true);
  });
});

describe("a stored game", () => {
  const stored = () => opened().first.saved!.record;
  const EDITED = rulesOf(STONES.replace("stones: 9", "stones: 12"));
  const mismatchIn = ({ frame }) => frame.shown.editEffect?.mismatch;

  it("opens with no word after a text is reworded", () => {
    expect(stored().version).toMatch(/^\w{6}$/);
    const reworded = rulesOf(RULES.texts["game.yaml"].replace("How many?", "How many stones?"));
    expect(opened(reworded, stored()).first.frame?.shown?.editEffect).toBeUndefined();
  });

  it("says that it was played by other rules, and keeps their stamp until a move is made by these", () => {
    const record = stored();
    const { ask, first } = opened(EDITED, record);
    expect(mismatchIn(first)).toContain(`played by version ${record.version}`);
    expect(first.saved?.record.version).toBe(record.version);
    const next = ask({ is: "choose", moment: 2, seat: 0, option: "2" });
    expect(mismatchIn(next)).toBeUndefined();
    expect(next.saved?.record.version).toBe(opened(EDITED).first.saved?.record.version);
    expect(mismatchIn(ask({ is: "deal", record }))).toContain(record.version);
  });

  it("keeps the stamp that it was played by through an edit, while a download has that of the rules on show", () => {
    const { ask } = opened();
    expect(ask({ is: "edit", rules: EDITED, language: "en", players: 2 }).saved?.record.version).toBe(stored().version);
    expect(ask({ is: "record" }).record?.version).toBe(opened(EDITED).first.saved?.record.version);
  });
});
