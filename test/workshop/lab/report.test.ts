import { describe, expect, it } from "vitest";
import { ReportText } from "../../../cli/commands/audit/as-text.ts";
import { reportOn } from "../../../workshop/lab/audit/report.ts";
import { reportAsHtml } from "../../../workshop/lab/report/as-html.ts";
import { reportAsMarkdown } from "../../../workshop/lab/report/as-markdown.ts";
import { gameToWatch } from "../../../workshop/lab/report/section.ts";
import { DOORS } from "../../support/doors.ts";
import { labFrom } from "../../support/lab.ts";

const lab = labFrom(DOORS);

function finding(check, subject, weight, more = {}) {
  return { check, subject, weight, message: `${check} ${subject}`, evidence: "Often.", ...more };
}

function reportWith(parts) {
  const panel = [{ bot: "random", games: 10 }];
  return reportOn({ players: 2, seed: 0, findings: [], unjudged: [], clean: ["seat"], panel, ...parts });
}

function messagesIn({ parts }) {
  return Object.fromEntries(parts.map(({ title, items }) => [title, items.flatMap(({ message }) => message ?? [])]));
}

describe("a report opens", () => {
  it("with at most five flaws, the weightiest first, and none that repeats another's kind or subject", () => {
    const findings = [
      finding("stall", "dusk", 40),
      finding("deal", "dragon", 70),
      finding("deal", "troll", 69),
      finding("strong", "dragon", 68),
      finding("error", "", 100),
      finding("side", "side-red", 80),
      finding("seat", "seat-0", 50),
      finding("early", "", 45),
    ];
    expect(messagesIn(reportWith({ findings }))).toMatchObject({
      "Worth knowing first": ["error ", "side side-red", "deal dragon", "seat seat-0", "early "],
      "Other flaws": ["deal troll", "strong dragon", "stall dusk"],
    });
  });

  it("with three things if there are few flaws, and does not say them again", () => {
    const sections = ["a", "b", "c"].map((id) => ({
      id,
      title: id,
      blocks: [],
      summary: { message: id, evidence: "" },
    }));
    const said = messagesIn(reportWith({ sections }));
    expect(said).toMatchObject({ "Worth knowing first": ["No flaw was found.", "a", "b"], c: ["c"] });
    expect(said).not.toHaveProperty("a");
  });

  it("with no word of comfort if little was judged", () => {
    const unjudged = ["seat", "deal"].map((check) => ({ check, reason: "Too few games." }));
    const unconfirmed = [finding("seat", "seat-0", 50)];
    expect(messagesIn(reportWith({ unjudged, unconfirmed, clean: ["error"] }))["Worth knowing first"]).toEqual([
      "Too little could be judged to say whether the game has flaws.",
      "Not confirmed: seat seat-0",
    ]);
  });
});

describe("every form of a report", () => {
  const HOSTILE = "<img src=x> @all | \u001B[2J";
  const estimate = { value: 0.25, low: 0.2, high: 0.3 };
  const [title, across] = [HOSTILE, HOSTILE];
  const blocks = [
    { is: "sentence", text: `A ${HOSTILE}` },
    { is: "table", title, heading: ["", HOSTILE], rows: [[HOSTILE, "17"]] },
    { is: "ranking", title, unit: "points", rows: [{ label: HOSTILE, note: HOSTILE, estimate }] },
    { is: "histogram", title, across, bars: [{ label: HOSTILE, share: 0.125 }] },
    {
      is: "scatter",
      title,
      across,
      unit: "points",
      points: [{ label: HOSTILE, x: 1, estimate }],
      trend: { slope: 0, intercept: 0.25 },
    },
    { is: "lines", title, across, unit: "share", ticks: [HOSTILE], lines: [{ name: HOSTILE, points: [estimate] }] },
    { is: "code", title, text: "pick: ```", isDetail: true },
  ];
  const record = gameToWatch(lab, { players: 2, seed: 0, bots: ["random"] }, 3);
  const place = { file: "game.rules", line: 7, column: 1 };
  const report = reportWith({
    findings: [finding("seat", "seat-0", 50, { place, record })],
    sections: [{ id: "own", title: "Own", blocks }],
  });
  const forms = {
    terminal: new ReportText({ isTTY: false }).whole(report).join("\n"),
    markdown: reportAsMarkdown(report, HOSTILE, lab.game),
    html: reportAsHtml(report, HOSTILE, lab.game),
  };

  it.each(Object.keys(forms))("has the figures and the place, in %s", (form) => {
    for (const text of ["game.rules:7", "17", "12.5%", "+20.0 to +30.0"]) expect(forms[form]).toContain(text);
  });

  it("keeps a designer's words as words", () => {
    expect(forms.terminal).not.toContain("\u001B");
    expect(forms.markdown).not.toMatch(/(?<!\\)<img|@all| \| \uFFFD/);
    expect(forms.markdown).toContain("````yaml");
    expect(forms.html).not.toMatch(/<img|<script|NaN/);
  });

  it("leaves details to the longer forms", () => {
    expect(Object.values(forms).map((text) => text.includes("pick: "))).toEqual([false, true, true]);
  });

  it("leads to the game that shows a finding", () => {
    expect(forms.terminal).toMatch(/houserules replay .*1-seat\.record\.json/);
    for (const text of [forms.markdown, forms.html]) expect(text).toMatch(/Player 1 tries the \w+ door\./);
    const [, saved] = /href="data:application\/json,([^"]+)"/.exec(forms.html);
    expect(JSON.parse(decodeURIComponent(saved))).toEqual(record);
  });

  it("fits in a comment, as Markdown", () => {
    const long = { is: "table", title: "Long", heading: ["", ""], rows: Array(9_000).fill(["card", "1"]) };
    const text = reportAsMarkdown(
      reportWith({ sections: [{ id: "own", title: "Own", blocks: [long] }] }),
      "",
      lab.game,
    );
    expect([text.length < 65_536, text.includes("Looked for")]).toEqual([true, true]);
  });
});
