import { sum } from "d3-array";
import { cardRows, cellAt, copiesIn, countColumn, type SheetCells, sheetCells, sheetsOf } from "../../../dsl/data.ts";
import { load } from "../../../dsl/load.ts";
import { type CheckedGame, componentsFor } from "../../../dsl/model.ts";
import {
  type Diagnostic,
  decodeFile,
  type Files,
  fileName,
  filesFrom,
  isPlaytestLog,
  isTableFile,
  isWorkbook,
  type Name,
  openFile,
  Problems,
  UsageError,
  whereFound,
} from "../../../dsl/source.ts";
import { sheetsWithoutCards } from "./card-sheets.ts";
import { importedYaml } from "./imported-yaml.ts";
import type { ImportedGame, SheetCorrection, SheetImport, SheetReading } from "./sheet-import.ts";
import { KIND, planSheet, SHEET_OPTIONS, type SheetPlan } from "./sheet-plan.ts";

export type CardCounts = Record<string, { different: number; total: number }>;

/** What is in the box at the usual number of players. A card with no copies is not in it. */
export function cardCounts(game: CheckedGame): CardCounts {
  return Object.fromEntries(
    [...componentsFor(game, game.players.default).copies].map(([{ id }, copies]) => [
      id,
      { different: copies.filter((count) => count > 0).length, total: sum(copies) },
    ]),
  );
}

/** A sheet, before it is known whether the game will use it. */
interface Candidate {
  name: string;
  cells?: SheetCells;
  plan?: SheetPlan;
  leftOut?: string;
}

const GAME_FILE = "game.yaml";
const SAMPLES = 3;

function stemOf(path: string): string {
  return fileName(path.replaceAll("\\", "/"))
    .replace(/\.\w{3,4}$/, "")
    .replace(/[\s_-]+/g, "")
    .toLowerCase();
}

function totalOf({ grid }: SheetPlan): number {
  const count = countColumn(grid);
  return sum(
    cardRows(grid, SHEET_OPTIONS, new Problems()),
    ({ row }) => copiesIn(cellAt(row, count)?.text.trim() ?? "") ?? 1,
  );
}

function readingOf({ name, plan, leftOut }: Candidate): SheetReading {
  const headings = (plan?.columns ?? []).map(({ heading, role, cells }) => ({
    heading,
    role,
    samples: [...new Set(cells)].slice(0, SAMPLES),
  }));
  const { notCards = [], nameOnly = [] } = plan ?? {};
  return { name, leftOut, headings, notCards, nameOnly, total: plan && !leftOut ? totalOf(plan) : 0 };
}

class Importer {
  private readonly problems = new Problems();
  private readonly mention: Name;
  private readonly stems: ReadonlySet<string>;
  private readonly text: string;
  private readonly assumed?: string;

  constructor(private readonly wanted: SheetImport) {
    const { file, pictures = [] } = wanted;
    const { text, encoding, isAssumed } = decodeFile(file.name, file.bytes);
    [this.text, this.assumed] = [text, isAssumed ? encoding : undefined];
    this.mention = { text: file.name, span: { file: { path: file.name, text: "" }, start: 0, end: 0 } };
    this.stems = new Set(pictures.map(stemOf));
  }

  private files(texts: Record<string, string>): Files {
    return { ...filesFrom(texts), assumedEncoding: (path) => (path === this.mention.text ? this.assumed : undefined) };
  }

  private isCards(name: string): boolean | undefined {
    return this.correction(name)?.isCards;
  }

  private correction(name: string): SheetCorrection | undefined {
    const { corrections = {} } = this.wanted;
    return Object.hasOwn(corrections, name) ? corrections[name] : undefined;
  }

  private plan({ name, cells }: Candidate, isAlone: boolean): SheetPlan | undefined {
    const clues = {
      sheet: name || this.mention.text.replace(/\.\w+$/, ""),
      hasPicture: (cell: string) => this.stems.has(stemOf(cell)),
    };
    return cells && planSheet(cells, this.correction(name)?.roles ?? {}, clues, isAlone);
  }

  private candidates(): Candidate[] {
    const { mention, problems } = this;
    const file = openFile(this.files({ [mention.text]: this.text }), mention, mention.text, problems);
    if (!file) return [];
    if (!isWorkbook(file.path)) return [{ name: "", cells: sheetCells(file, mention, undefined, problems) }];
    return (sheetsOf(file, problems) ?? []).map(({ name, isHidden }): Candidate => {
      if (isHidden && !this.isCards(name)) return { name, leftOut: "is hidden" };
      const own = new Problems();
      const cells = sheetCells(file, mention, { ...mention, text: name }, own);
      problems.adopt(own.list());
      if (!cells) return { name, leftOut: `cannot be read: ${own.list()[0]?.message}` };
      return cells.rows.length > 0 ? { name, cells } : { name, leftOut: "is empty" };
    });
  }

  private gameOf(candidates: Candidate[]): ImportedGame {
    const used = candidates.filter(({ plan, leftOut }) => plan && !leftOut);
    for (const only of used.length === 1 ? used : []) if (only.plan?.named.has("id")) only.plan = this.plan(only, true);
    const plans = used.flatMap(({ plan }) => plan ?? []);
    const sheets = candidates.map(readingOf);
    const texts = { [this.mention.text]: this.text };
    if (plans.length === 0) return { texts, sheets, diagnostics: this.whyNoCards() };
    texts[GAME_FILE] = importedYaml(
      this.wanted.title,
      plans,
      sum(sheets, ({ total }) => total),
    );
    const { game, diagnostics } = load({ files: this.files(texts), game: GAME_FILE });
    return { texts, sheets, diagnostics, cards: game && cardCounts(game)[KIND] };
  }

  private whyNoCards(): Diagnostic[] {
    if (!this.problems.hasErrors)
      this.problems.error(
        this.mention.span,
        "there are no cards in this file",
        "give it a row of headings, such as `Name` and `Count`, and a row for each card",
      );
    return this.problems.list();
  }

  run(): ImportedGame {
    const candidates = this.candidates();
    for (const candidate of candidates) {
      candidate.plan = this.plan(candidate, false);
      if (!candidate.plan) candidate.leftOut ??= "is empty";
    }
    const reasons = sheetsWithoutCards(
      candidates.flatMap(({ name, plan }) => (this.isCards(name) === false ? [] : (plan ?? []))),
    );
    for (const each of candidates.filter(({ name }) => !this.isCards(name)))
      each.leftOut ??= this.isCards(each.name) === false ? "was not asked for" : each.plan && reasons.get(each.plan);
    const imported = this.gameOf(candidates);
    // A sheet that was only guessed to hold cards must not keep the others from becoming a game.
    const faults = imported.diagnostics.filter(({ severity }) => severity === "error");
    const used = candidates.filter(({ leftOut }) => !leftOut);
    const doubtful = used
      .slice(1)
      .filter(({ name, plan }) => !this.isCards(name) && plan?.named.get("count") === "none");
    for (const each of doubtful) {
      const fault = faults.find(({ cell }) => cell?.sheet === each.name);
      if (fault) each.leftOut = `cannot be read as cards: ${fault.message} (${whereFound(fault)})`;
    }
    return doubtful.some(({ leftOut }) => leftOut) ? this.gameOf(candidates) : imported;
  }
}

/**
 * Makes a game of a designer's own sheet, which is not changed: what its headings mean is written in the YAML.
 * Throws a UsageError if the file's name is not that of a sheet.
 */
export function importSheet(wanted: SheetImport): ImportedGame {
  const { name } = wanted.file;
  if (isPlaytestLog(name))
    throw new UsageError(`${name} is what a playtest log is called: give the sheet another name`);
  if (!isTableFile(name))
    throw new UsageError(`${name} is not a CSV, TSV or XLSX file: save the sheet as one of those`);
  return new Importer(wanted).run();
}
