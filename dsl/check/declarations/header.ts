import { type Data, type DataMap, field, wordOf } from "../../data/yaml/data.ts";
import { described } from "../../data/yaml/localised.ts";
import type { CheckedGame } from "../../model/game.ts";
import { noHints } from "../../model/layout-hints.ts";
import { LIMITS } from "../../source/limits.ts";
import type { Problems } from "../../source/problems.ts";
import { FORMAT } from "../../variants/layers.ts";

const DEFAULT_LIMITS = { steps: 1_000_000, decisions: 20_000 };

function numberAt(data: Data | undefined, key: string): number | undefined {
  const word = wordOf(field(data, key));
  return word && Number(word.text);
}

function playerRange(data: DataMap, problems: Problems): CheckedGame["players"] {
  const players = field(data, "players");
  const [min = numberAt(players, "max") ?? 2, max = min] = [numberAt(players, "min"), numberAt(players, "max")];
  const spanOf = (key: string): Data["span"] => (field(players, key) ?? players ?? data).span;
  if (min < 1 || max < min) {
    problems.error(
      spanOf("max"),
      min < 1 ? "a game needs at least one player" : `the most players, ${max}, is fewer than the least, ${min}`,
      "write it like `players: { min: 2, max: 5 }`",
    );
  } else if (max > LIMITS.players) {
    problems.error(spanOf("max"), `${max} players are too many`, `the limit is ${LIMITS.players}`);
  } else {
    const usual = numberAt(players, "default") ?? min;
    // A variant may narrow the range without a word about the game's default.
    const isOutside = (usual < min || usual > max) && !problems.hasErrors;
    if (isOutside && spanOf("default").file === spanOf(usual < min ? "min" : "max").file)
      problems.error(
        spanOf("default"),
        `the game cannot be played by ${usual}`,
        `write a number from ${min} to ${max}`,
      );
    return { min, max, default: Math.min(max, Math.max(min, usual)) };
  }
  return { min: 2, max: 2, default: 2 };
}

/** A game with its name, players and limits, and nothing else yet. */
export function checkHeader(data: DataMap, problems: Problems): CheckedGame {
  for (const [key, example] of [
    ["format", FORMAT],
    ["players", "{ min: 2, max: 5 }"],
  ] as const) {
    if (!field(data, key) && !problems.isExcused(key) && !problems.hasErrors)
      problems.error(data.span, `the game has no \`${key}\``, `add the line \`${key}: ${example}\``);
  }
  const limits = field(data, "limits");
  return {
    ...described({ text: "game", span: data.span }, data, "Untitled game"),
    players: playerRange(data, problems),
    limits: {
      steps: numberAt(limits, "steps") ?? DEFAULT_LIMITS.steps,
      decisions: numberAt(limits, "decisions") ?? DEFAULT_LIMITS.decisions,
      nesting: numberAt(limits, "nesting"),
      list: numberAt(limits, "list"),
    },
    params: [],
    kinds: [],
    ranges: [],
    counts: new Map(),
    columns: [],
    textColumns: [],
    variables: [],
    zones: [],
    shuffled: new Set(),
    messages: [],
    nouns: new Map(),
    kit: [],
    choices: [],
    outcomes: [],
    metrics: [],
    labels: [],
    scoring: [],
    invariants: [],
    main: [],
    scenarios: [],
    balance: [],
    bots: [],
    hints: noHints(),
  };
}
