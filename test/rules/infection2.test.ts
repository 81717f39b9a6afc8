import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sourcesOf, variantsOf } from "../../cli/files/locate.ts";
import { Game } from "../../interpreter/game.ts";
import { playOut } from "../../workshop/bots/seating.ts";
import { simulate } from "../../workshop/simulation/simulate.ts";
import { dedent, expectNear, expectScenariosToPass, gameAt } from "../support/games.ts";

const SLOW = 120_000;

/** The game with some of its own variants, and then one more that is written in the test. */
function withVariant(text, variants: string[] = []) {
  const sources = sourcesOf({ game: "infection2", variants, set: [] });
  const read = (path) => (path === "extra.yaml" ? dedent(text) : sources.files.read(path));
  return Game.from({ ...sources, files: { read }, variants: [...(sources.variants ?? []), "extra.yaml"] });
}

function passed(game) {
  return expectScenariosToPass(game).flatMap(({ id, status }) => (status === "passed" ? [id] : []));
}

describe("random play agrees with a separately written simulator", () => {
  // Its figures are reported over 5,000,000 games a row.
  const OUTCOMES = ["humans", "infected", "demons", "extinction", "stalemate"];
  const METRICS = ["days", "survivors", "conversions"];
  test.each([
    { title: "four players", players: 4, percent: [55.17, 10.0, 32.3, 2.29, 0.24], means: [4.387, 1.843, 1.063] },
    { title: "six players", players: 6, percent: [61.98, 5.47, 29.71, 2.67, 0.16], means: [4.865, 2.449, 1.284] },
    {
      title: "five players in two factions",
      players: 5,
      variants: ["two-factions"],
      percent: [56.73, 43.0, 0, 0, 0.26],
      means: [4.696, 2.976, 1.683],
    },
    {
      title: "six players with a contagious start",
      players: 6,
      variants: ["contagious-start"],
      percent: [49.58, 7.18, 39.63, 3.51, 0.11],
      means: [5.247, 2.124, 1.713],
    },
    {
      title: "six players with one Infect card",
      players: 6,
      set: { "cards.action.infect.count": 1 },
      percent: [65.96, 5.39, 25.8, 2.68, 0.17],
      means: [4.905, 2.501, 1.091],
    },
  ])(
    "$title",
    ({ players, variants, set, percent, means }) => {
      const game = gameAt("infection2", { variants, set });
      const { outcomes, metrics } = simulate(game, { games: 4000, players, seed: 1 });
      OUTCOMES.forEach((id, index) => expectNear(outcomes[id], percent[index] / 100, id));
      expect(OUTCOMES.filter((id, index) => percent[index] === 0 && outcomes[id].count > 0)).toEqual([]);
      METRICS.forEach((id, index) => expectNear(metrics[id], means[index], id));
    },
    SLOW,
  );
});

test(
  "an opening view tells a seat its own cards and the turn order, and nothing else",
  () => {
    const game = gameAt("infection2");
    const views = new Set<string>();
    for (let seed = 0; seed < 30_000; seed++) views.add(JSON.stringify(game.start({ players: 4, seed }).view(0)));
    // One of 8 human cards, or one of 4 infected cards with one of 4 former selves; and one of 24 turn orders.
    expect(views.size).toBe((8 + 4 * 4) * 24);
  },
  SLOW,
);

test(
  "a Conclusion tells answers, then deaths, each in turn order, then the census; the metrics follow the log",
  () => {
    const game = gameAt("infection2");
    const names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"];
    for (let seed = 0; seed < 40; seed++) {
      const match = playOut(game.start({ seed, names }));
      const log = match.view("onlooker").log.flatMap(({ event, text }) => (event === "say" ? [text] : []));
      const days = log
        .join("\n")
        .split(/^Day \d+\. /m)
        .slice(1);
      for (const day of days) {
        const [order, ...lines] = day.split("\n");
        const ranks = lines.flatMap((line) => {
          const step = [/ answers: /, / dies\./, /^Census/].findIndex((pattern) => pattern.test(line));
          return step < 0 ? [] : [100 * step + order.indexOf(line.slice(0, 3))];
        });
        expect(ranks, day).toEqual(ranks.toSorted((a, b) => a - b));
      }
      const deaths = log.filter((line) => line.endsWith(" dies.")).length;
      expect(match.result?.metrics).toMatchObject({ days: days.length, survivors: names.length - deaths });
    }
  },
  SLOW,
);

test.each([[[]], [["cult"]]])(
  "every row of the transition table applies in some scenario, with the variants %j",
  (variants) => {
    const game = gameAt("infection2", { variants });
    const notes = expectScenariosToPass(game).flatMap(({ trace }) => trace.filter(({ event }) => event === "note"));
    const rows = game.rules.kinds.find(({ id }) => id === "transition")?.members ?? [];
    expect(rows.length).toBeGreaterThan(0);
    const applied = new Set(notes.map(({ text }) => text));
    expect(rows.map(({ id }) => id).filter((id) => !applied.has(`transition.${id} applies`))).toEqual([]);
  },
  SLOW,
);

test(
  "the scenarios still hold with other numbers of cards",
  () => {
    const set = { "cards.action.infect.count": 1, "cards.action.kill.count": 4, "cards.character.undead.count": 2 };
    expect(passed(gameAt("infection2", { set }))).toContain("a_whole_game");
  },
  SLOW,
);

describe("the README", () => {
  const readme = readFileSync("rules/infection2/README.md", "utf8");

  test(
    "names only scenarios that exist",
    () => {
      const games = [[], ...variantsOf("infection2").map((id) => [id])].map((variants) =>
        gameAt("infection2", { variants }),
      );
      const known = games.flatMap((game) => game.rules.scenarios.map(({ id }) => id));
      const tables = readme.split("\n\n").filter((block) => /^\|.*\| scenario \|\n/.test(block));
      const rows = tables.flatMap((table) => table.trim().split("\n").slice(2));
      expect(rows.length).toBeGreaterThan(0);
      for (const row of rows) {
        const named = [...(row.split("|").at(-2) ?? "").matchAll(/`(\w+)`/g)].map(([, id]) => id);
        expect(named, row).not.toEqual([]);
        expect(known).toEqual(expect.arrayContaining(named));
      }
    },
    SLOW,
  );

  test("lists every variant", () => {
    for (const id of variantsOf("infection2")) expect(readme).toContain(`| \`${id}\` |`);
  });
});

test(
  "a character added as one row is dealt, acts, answers and falls ill",
  () => {
    const game = withVariant(`
      cards:
        character:
          add:
            nurse: { faction: human, can: [cure, protect], twice: cure }
      rules: |
        scenario the_nurse(ann, bob, cat, dan):
          setup
          chance gives dan, nurse
          expect ann is told "You are the Nurse"
          place_action(ann)
          expect ann is offered cure, protect, pass
          ann picks cure, bob, cat
          is_handed(ann, [check, infect])
          give_answer(ann, bottom of ann.pile)
          expect bob is told "Ann answers: human"
          expect ann.faction is infected
    `);
    expect(passed(game)).toContain("the_nurse");
  },
  SLOW,
);

describe("hunter, vote and last-words stack", () => {
  const TOGETHER = `
    rules: |
      scenario a_hunter_voted_out_shoots(ann, bob, cat, dan):
        start_as([hunter, undead])
        conclusion
        ann picks abstain
        bob picks ann
        cat picks ann
        dan picks ann
        expect cat is not told "Census"
        ann picks bob
        expect cat is told "Ann was the Hunter"
        expect cat is told "Bob was the Undead"
        expect cat is told "Census: 0 infected"
        expect outcome humans won by [ann, cat, dan]

      scenario a_killed_hunter_shoots_before_the_vote(ann, bob, cat, dan):
        start_as([hunter, soldier, undead])
        is_handed(ann, [kill])
        conclusion
        expect cat is not asked
        ann picks bob
        expect cat is told "Bob was the Soldier"
        expect bob is not asked
        expect cat is offered dan, abstain

      scenario a_shot_does_not_turn_a_minority_into_a_majority(ann, bob, cat, dan, eve):
        start_as([hunter, undead])
        conclusion
        ann picks eve
        bob picks eve
        cat picks ann
        dan picks ann
        eve picks ann
        ann picks cat
        expect eve.alive and count(living) is 3
  `;
  test.each([
    ["hunter", "vote", "last-words"],
    ["hunter", "last-words", "vote"],
    ["vote", "hunter", "last-words"],
    ["vote", "last-words", "hunter"],
    ["last-words", "hunter", "vote"],
    ["last-words", "vote", "hunter"],
  ])(
    "as %s, %s, %s",
    (...variants) => {
      expect(passed(withVariant(TOGETHER, variants))).toEqual(
        expect.arrayContaining([
          "a_hunter_voted_out_shoots",
          "a_killed_hunter_shoots_before_the_vote",
          "a_shot_does_not_turn_a_minority_into_a_majority",
        ]),
      );
    },
    SLOW,
  );
});
