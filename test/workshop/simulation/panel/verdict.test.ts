import { expect, test } from "vitest";
import { verdictOnChange, verdictOnOdds } from "../../../../workshop/simulation/panel/verdict.ts";

const MEMBERS = [
  { is: "random", bot: "random" },
  { is: "learnt", bot: "learned" },
  { is: "written", bot: "keen" },
];

/** Each reading is a change in points and its margin. */
function figure(name, readings, is = "ending") {
  return {
    is,
    name,
    readings: readings.map(([points, margin]) => ({
      before: 0.4,
      after: 0.4 + points / 100,
      delta: points / 100,
      low: (points - margin) / 100,
      high: (points + margin) / 100,
    })),
  };
}

const verdict = (figures, members = MEMBERS) =>
  verdictOnChange([{ players: 6, members: members.slice(0, figures[0].readings.length), figures }]);

test.each([
  [
    "all move one way",
    [
      [5, 1],
      [7, 4],
      [6, 1],
    ],
    "holds",
  ],
  [
    "one surely stands still",
    [
      [10, 1],
      [0.2, 1],
    ],
    "depends",
  ],
  [
    "one barely moves, though by more than noise",
    [
      [15, 1],
      [0.9, 0.5],
    ],
    "depends",
  ],
  [
    "they move in opposite ways",
    [
      [5, 1],
      [6, 3],
      [-5, 1],
    ],
    "depends",
  ],
  [
    "only skilled players gain",
    [
      [0, 1],
      [12, 4],
    ],
    "depends",
  ],
  [
    "one may have moved as much, or not at all",
    [
      [4, 1],
      [1, 6],
    ],
    "unsettled",
  ],
  [
    "one cannot tell",
    [
      [4, 1],
      [4, Infinity],
    ],
    "unsettled",
  ],
  [
    "nobody moves",
    [
      [0.3, 1],
      [-1, 6],
    ],
    "none",
  ],
])("where %s, the verdict is right", (_, readings, is) => {
  expect(verdict([figure("humans", readings)]).is).toBe(is);
});

test("an effect is never said to hold without bots that have learnt something", () => {
  const members = MEMBERS.with(1, { ...MEMBERS[1], absence: "They learnt nothing." });
  expect(
    verdict(
      [
        figure("humans", [
          [5, 1],
          [5, 1],
          [5, 1],
        ]),
      ],
      members,
    ),
  ).toMatchObject({
    is: "unsettled",
    notes: ["They learnt nothing."],
  });
});

test("one figure in many that just clears its interval is no effect", () => {
  const still = Array.from({ length: 10 }, (_, at) =>
    figure(`outcome ${at}`, [
      [0, 1],
      [0, 1],
    ]),
  );
  expect(
    verdict([
      figure("humans", [
        [1.1, 1],
        [-0.5, 1],
      ]),
      ...still,
    ]).is,
  ).toBe("none");
});

test("an effect that holds does not hide one that depends on who plays", () => {
  const { is, evidence } = verdict([
    figure("humans", [
      [20, 1],
      [18, 3],
    ]),
    figure("demons", [
      [-9, 1],
      [0, 1],
    ]),
  ]);
  expect(is).toBe("partly");
  expect(evidence[1]).toBe("Demons: down 9.0 points with random bots; little or no change with learnt bots.");
});

test.each([
  [0.8, 0.02, "depends"],
  [0.51, 0.02, "holds"],
  [0.55, 0.2, "unsettled"],
])("odds of a half for random bots and %d ± %d for learnt ones: %s", (value, margin, is) => {
  const readings = [
    { value: 0.5, low: 0.49, high: 0.51 },
    { value, low: value - margin, high: value + margin },
  ];
  const figures = [{ is: "seat", name: "player 1's wins", readings }];
  expect(verdictOnOdds({ players: 2, members: MEMBERS.slice(0, 2), figures }).is).toBe(is);
});
