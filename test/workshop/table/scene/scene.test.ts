import { describe, expect, test } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { gameFrom } from "../../../support/games.ts";
import { findAll, optionsOn, randomPlay, sceneFor } from "../../../support/scenes.ts";

const open = (game) => openGame({ game, variants: [], set: [] });
const thingIn = (areas, key) => areas.find((area) => area.key === key)?.things[0];
const ofSort = (part, is) => findAll(part, (each) => each.is === is);

function played(game, ...options) {
  const match = game.start({ seed: 1 });
  for (const option of options) match.choose(match.pending[0].seat, option);
  return match;
}

function firstScene(parts, ...options) {
  const game = gameFrom({ ...parts, yaml: `${parts.yaml}\n      outcomes: { done: { name: Done, when: true } }` });
  return sceneFor(game, played(game, ...options), 0);
}

function sceneWhen(game, isWanted) {
  for (const { match, decision } of randomPlay(game, game.players.default, 3, 400))
    if (isWanted(decision, match)) return { scene: sceneFor(game, match, decision.seat), match, decision };
  throw new Error("the game never came to that");
}

describe("boards", () => {
  test("a disc in an upright grid lies at the foot of its column, and a full column is withheld", () => {
    const game = open("connect-four");
    const [grid] = ofSort(sceneFor(game, played(game, "1", "1", "1", "1", "1", "1", "3"), 1), "grid");
    const discs = (row) => row.cells.map((cell) => ofSort(cell, "token")[0]?.text);
    expect(discs(grid.rows.at(-1)).slice(0, 3)).toEqual(["Player 1", undefined, "Player 1"]);
    expect(discs(grid.rows[0]).slice(0, 3)).toEqual(["Player 2", undefined, undefined]);
    expect(optionsOn(grid.columns)).toEqual(["2", "3", "4", "5", "6", "7"]);
    expect(grid.columns[0].withheld).toBe("1");
  });

  test("two indexes make a grid, and one named `x` runs across", () => {
    const scene = firstScene({
      yaml: `
      sets: { x: 1..3, y: 1..2 }
      variables: { wall: { per: [x, y], start: x is 3 and y is 1 } }`,
      rules: "rule play:\n  players[1] chooses y",
    });
    const [grid] = ofSort(scene, "grid");
    expect(grid.rows.map(({ cells }) => cells.map(({ areas }) => areas.length))).toEqual([
      [0, 0, 1],
      [0, 0, 0],
    ]);
    expect(grid.rows.map(({ heading }) => heading.option)).toEqual(["1", "2"]);
  });

  test("a starting group of cubes totals 9 on its guild: two 1s, two 2s and a 3", () => {
    const game = open("intrigue-city");
    const match = game.start({ seed: 1 });
    const [{ seat }] = match.pending;
    match.choose(seat, "raven");
    const [ring] = ofSort(sceneFor(game, match, "onlooker").seats[seat], "board");
    const [heap] = ofSort(ring.spots[2], "heap");
    expect([ring.shape, ring.spots[2].label.text]).toEqual(["ring", "Raven Lords"]);
    expect(heap.parts.map(({ cube, count }) => `${count} ${cube.text}`)).toEqual(["2 white", "2 yellow", "1 red"]);
    expect(heap).toMatchObject({ total: 9, isAtGoal: false });
  });

  test("an attack's guilds are picked on the victim's ring, at every step of it", () => {
    const game = open("intrigue-city");
    const checked = new Set();
    let victim = -1;
    for (const { match, decision } of randomPlay(game, 4, 3, 120)) {
      const board = match.record.steps.findLast((step) => "choice" in step && step.choice === "take_turn.board");
      if (board && "option" in board) victim = Number(board.option.replace("seat-", ""));
      if (!["take_step.guild", "take_step.destination"].includes(decision.choice) || victim === decision.seat) continue;
      const { seats } = sceneFor(game, match, decision.seat);
      expect(seats.filter((seat) => optionsOn(seat).length > 0).map(({ seat }) => seat)).toEqual([victim]);
      checked.add(decision.choice);
    }
    expect(checked.size).toBe(2);
  });

  test.each([
    [2, 6],
    [5, 11],
  ])("with %i players, only the %i spaces in play are on the board", (players, spaces) => {
    const game = open("intrigue-city");
    const [row] = ofSort(sceneFor(game, game.start({ players }), 0).middle, "board");
    expect(row.spots).toHaveLength(spaces);
  });

  test("a track runs to its goal, and further when a marker passes it", () => {
    const tracks = (start) =>
      ofSort(
        firstScene({
          yaml: `
      variables: { laps: { per: player, start: ${start} } }
      layout: { drawn_as: { laps: { as: track, goal: 2 * count(players) } } }`,
          rules: "rule play:\n  players[1] chooses player",
        }),
        "tracks",
      );
    expect(tracks(1)).toMatchObject([{ from: 0, to: 4, lanes: [{ value: 1 }, { value: 1 }] }]);
    expect(tracks(7)).toMatchObject([{ from: 0, to: 7 }]);
  });
});

describe("cards", () => {
  const TWO_PILES = `
      cards: { card: { guard: { count: 3, power: 1 }, priest: { count: 3, power: 2, holy: true } } }
      zones:
        discards: { starts_with: every card, seen_by: everyone }
        hand: { per: player, starts_with: every card, seen_by: owner }`;

  test("a card is picked from the hand, and not where its like lies among the discards", () => {
    const { seats, middle } = firstScene({
      yaml: TWO_PILES,
      rules: "rule play:\n  players[1] chooses card from players[1].hand where card.holy or card.power > 5",
    });
    expect(findAll(seats[0], ({ face }) => face).map((card) => [card.face.text, card.option, card.withheld])).toEqual(
      expect.arrayContaining([
        ["Guard", undefined, "guard"],
        ["Priest", "priest", undefined],
      ]),
    );
    expect(optionsOn(middle)).toEqual([]);
    expect(thingIn(seats[1].areas, "hand")).toMatchObject({ size: 2 });
    expect(findAll(seats[1], ({ face }) => face)).toEqual([]);
  });

  test("with no hints, a card shows the columns that the rules read", () => {
    const { seats } = firstScene({
      yaml: TWO_PILES,
      rules: "rule play:\n  players[1] chooses card from players[1].hand where card.holy or card.power > 5",
    });
    const [{ face }] = findAll(seats[0], (card) => card.face?.text === "Priest");
    expect(face.lines.map(({ heading, values }) => [heading.text, ...values.map(({ text }) => text)])).toEqual([
      ["Power", "2"],
      ["Holy"],
    ]);
  });

  test("with no hints, ranks and suits make playing cards", () => {
    const { middle } = firstScene({
      yaml: `
      sets: { rank: [ten, queen], suit: [hearts] }
      cards: { card: { one_per: [rank, suit] } }
      zones: { row: { starts_with: every card, seen_by: everyone } }`,
      rules: "rule play:\n  players[1] chooses card from row",
    });
    const faces = findAll(middle, ({ corner }) => corner);
    expect(faces.map(({ corner }) => corner.join("")).toSorted((a, b) => a.localeCompare(b))).toEqual(["10♥", "Q♥"]);
    expect(faces.map(({ colour }) => colour)).toEqual(["#c8372d", "#c8372d"]);
  });

  test("a card with no colour takes that of a word in its columns, shown or not", () => {
    const { middle } = firstScene({
      yaml: `
      sets: { side: [town, mob] }
      cards: { card: { judge: { side: town }, boss: { side: mob } } }
      zones: { row: { starts_with: every card, seen_by: everyone } }
      layout: { colours: { town: "#0000ff", mob: "#ff0000", boss: "#000000" }, faces: { card: [] } }`,
      rules: "rule play:\n  players[1] chooses card from row",
    });
    const colours = ofSort(middle, "card").map(({ face }) => [face.text, face.colour]);
    expect(Object.fromEntries(colours)).toEqual({ Judge: "#0000ff", Boss: "#000000" });
  });

  test("in Infection² a seat sees one character's face, its own, and the all-seeing see everyone's", () => {
    const game = open("infection2");
    const match = game.start({ players: 5, seed: 1 });
    const shown = (viewer) =>
      sceneFor(game, match, viewer).seats.map(({ areas }) => "face" in thingIn(areas, "character"));
    expect(shown(2)).toEqual([false, false, true, false, false]);
    expect(shown("all-seeing")).toEqual([true, true, true, true, true]);
  });

  test("cards from a deck that nobody sees are offered as cards of their own, beside the button to pass", () => {
    const { scene } = sceneWhen(
      open("infection2"),
      ({ choice, options }) => choice === "place_action.card" && options.length > 1,
    );
    const { offers } = scene.question!;
    expect(offers.every(({ isListed }) => isListed)).toBe(true);
    expect(offers.map(({ piece }) => piece?.is)).toEqual([...offers.slice(1).map(() => "card"), undefined]);
  });
});

describe("seats", () => {
  test("the dead are out, show the role that they had, and cannot be picked", () => {
    const game = open("mafia");
    const { scene, match } = sceneWhen(game, ({ choice }) => choice === "vote.suspect");
    const victim = match.record.steps.flatMap((step) => ("option" in step ? step.option : []))[0];
    const out = scene.seats.filter(({ isOut }) => isOut);
    expect(out.map(({ withheld }) => withheld)).toEqual([victim]);
    expect(ofSort(out, "card").map(({ face }) => face?.text)).toEqual(["Townsperson"]);
    expect(scene.seats.map(({ isChoosing }) => isChoosing)).toEqual(scene.seats.map(({ isOut }) => !isOut));
  });

  test("a variable that names a player, or is true of one, is a badge at their seat", () => {
    const { seats, middle } = firstScene({
      yaml: `
      variables:
        dealer: { start: "players[2]" }
        in_jail: { per: player, start: "player is players[1]" }`,
      rules: "rule play:\n  players[1] chooses player",
    });
    expect(seats.map(({ badges }) => badges.map(({ text }) => text))).toEqual([["In jail"], ["Dealer"]]);
    expect(middle).toEqual([]);
  });

  test("no two seats have the same colour or symbol when a hint colours only some", () => {
    const { seats } = firstScene({
      players: "12",
      yaml: "\n      layout: { colours: { players: [green, blue] } }",
      rules: "rule play:\n  players[1] chooses player",
    });
    expect(new Set(seats.map(({ label }) => label.colour)).size).toBe(12);
    expect(new Set(seats.map(({ label }) => label.symbol)).size).toBe(12);
  });

  test("the end names the outcome and marks the winner, in the chosen language and with the players' names", () => {
    const game = open("tic-tac-toe");
    const match = played(game, ...["1_1", "2_1", "1_2", "2_2", "1_3"].map((square) => `square_${square}`));
    const scene = sceneFor(game, match, 1, { names: ["Ann", "Bob"] });
    expect(scene.status).toBe("The first player wins. Winner: Ann.");
    expect(scene.seats.map(({ isWinner }) => isWinner)).toEqual([true, false]);
    expect(sceneFor(game, match, 1, { language: "it" }).status).toContain("Vince Giocatore 1.");
  });
});

test("names that every JavaScript object has are drawn like any other", () => {
  const { middle } = firstScene({
    yaml: `
      sets: { part: [constructor, valueOf] }
      variables: { toString: { per: part, start: 1 } }
      layout: { colours: { constructor: red } }`,
    rules: "rule play:\n  players[1] chooses part",
  });
  expect(ofSort(middle, "board")[0].spots.map(({ option, label }) => [option, label.colour])).toEqual([
    ["constructor", "#c8372d"],
    ["valueOf", undefined],
  ]);
});
