import { Document } from "yaml";
import { Problems } from "../../source/problems.ts";
import type { SourceFile } from "../../source/spans.ts";
import { convert } from "./convert.ts";
import { withStraightQuotes } from "./curly-quotes.ts";
import { type Data, reportedBlank } from "./data.ts";
import { type Parsed, parseYaml, type Refusal } from "./parse.ts";
import { checkSchema } from "./schema.ts";
import { guesses, lastResort, layoutGuesses, type YamlMistake } from "./syntax-errors.ts";
import { TextPatch } from "./text-patch.ts";

const MOST_MISTAKES = 20;
/** How many characters may be read again to try out guesses, so that a huge broken file is still refused quickly. */
const REREAD_BUDGET = 600_000;
const LONGEST_LINE_TO_GUESS_AT = 2_000;

interface Reading {
  draft: TextPatch;
  document: Document;
  /** Where YAML first gave up, if it did. */
  stuck?: { offset: number; line: number };
}

/** A guess, how the text reads after it, and how much there is then left to report. */
interface TriedGuess {
  mistake: YamlMistake;
  next: Reading;
  complaints: number;
}

function readingOf(draft: TextPatch, parsed: Parsed | Refusal): Reading {
  const [document, offset] = "document" in parsed ? [parsed.document, parsed.stuckAt] : [new Document(), parsed.offset];
  if (offset === undefined) return { draft, document };
  return { draft, document, stuck: { offset, line: draft.text.slice(0, offset).split("\n").length } };
}

/**
 * YAML says where it gave up, not what the designer did, and a slip often leaves valid YAML that means something else.
 * So each guess at the slip is tried out: the one that makes the text read better is reported, and its edit is kept,
 * so that the rest of the game is checked as it was meant.
 */
class Recovery {
  private budget = REREAD_BUDGET;
  private damaged = false;

  constructor(
    private reading: Reading,
    private readonly problems: Problems,
    private readonly keys: readonly string[],
  ) {}

  /** Whether YAML can now read the text. */
  mendSyntax(): boolean {
    for (let round = 0; this.reading.stuck && round < MOST_MISTAKES && this.budget > 0; round++) {
      const { text } = this.reading.draft;
      const { offset, line } = this.reading.stuck;
      const furtherOn = this.tryOut(() => guesses(text, line)).filter(
        ({ next }) => (next.stuck?.line ?? Infinity) > line,
      );
      const [best] = furtherOn.sort((a, b) => a.complaints - b.complaints);
      const mistake = best?.mistake ?? lastResort(text, line, offset);
      // A text that is too long to read again is left as it is, which ends the mending.
      this.believe(mistake, best?.next ?? (text.length < REREAD_BUDGET ? this.after(mistake) : this.reading));
      if (this.reading.draft.text === text) break;
    }
    return !this.reading.stuck;
  }

  mendLayout(): void {
    for (let round = 0; round < MOST_MISTAKES; round++) {
      const found = this.layoutMistake();
      if (!found) return;
      this.believe(found.mistake, found.next);
    }
  }

  private layoutMistake(): TriedGuess | undefined {
    const lines = this.senselessLines(this.reading);
    for (const line of lines.slice(0, MOST_MISTAKES)) {
      const found = this.tryOut(() => layoutGuesses(this.reading.draft.text, line)).find(
        ({ mistake, complaints }) => lines.length - complaints >= (mistake.isBold ? 2 : 1),
      );
      if (found) return found;
    }
    return undefined;
  }

  data({ document, draft } = this.reading, problems = this.problems): Data {
    return convert(document, draft, problems, this.damaged, this.keys);
  }

  private senselessLines(reading: Reading): number[] {
    const scratch = new Problems();
    const data = this.data(reading, scratch);
    if (data.is === "map") checkSchema(data, scratch);
    else if (data.is === "text") return [1];
    return scratch.list().flatMap(({ severity, line }) => (severity === "error" ? [line] : []));
  }

  private after(mistake: YamlMistake): Reading {
    this.budget -= this.reading.draft.text.length;
    const draft = this.reading.draft.edited(mistake.edits);
    return readingOf(draft, parseYaml(draft.text));
  }

  private tryOut(guess: () => YamlMistake[]): TriedGuess[] {
    const { text } = this.reading.draft;
    const attempts: TriedGuess[] = [];
    if (this.budget <= 0 || text.split("\n").some((line) => line.length > LONGEST_LINE_TO_GUESS_AT)) return attempts;
    for (const mistake of guess()) {
      const next = this.after(mistake);
      const complaints = next.stuck ? Number.MAX_SAFE_INTEGER : this.senselessLines(next).length;
      attempts.push({ mistake, next, complaints });
      if (complaints === 0 || this.budget <= 0) break;
    }
    return attempts;
  }

  private believe({ start, end, message, hint, lost }: YamlMistake, next: Reading): void {
    this.problems.error(this.reading.draft.span(start, end), message, hint);
    this.problems.skipped(lost ?? "");
    this.damaged ||= lost !== undefined;
    this.reading = next;
  }
}

/** `keys` lead to a single value. A whole file has none. */
function readDraft(draft: TextPatch, problems: Problems, keys: readonly string[]): Data {
  const parsed = parseYaml(draft.text);
  if ("message" in parsed) {
    problems.error(draft.span(parsed.offset, parsed.offset + 1), parsed.message, parsed.hint);
  } else {
    const recovery = new Recovery(readingOf(draft, parsed), problems, keys);
    if (recovery.mendSyntax()) {
      if (keys.length === 0 && draft.text.length < REREAD_BUDGET) recovery.mendLayout();
      return recovery.data();
    }
  }
  problems.lostFile();
  return reportedBlank(draft.span(0, 0));
}

export function readYaml(file: SourceFile, problems: Problems): Data {
  return readDraft(withStraightQuotes(TextPatch.of(file)), problems, []);
}

/** Reads the single value that starts at an offset, after a path and its `=`, as in `--set`. */
export function readYamlValue(file: SourceFile, from: number, problems: Problems): Data {
  return readDraft(TextPatch.of(file, from), problems, file.text.slice(0, from).match(/[^.\s=]+/g) ?? [""]);
}
