import type { Gap } from "../check/context/checker.ts";
import { type Analysis, analyse } from "../loader/analyse.ts";
import type { Sources } from "../source/files.ts";
import { Problems } from "../source/problems.ts";
import { wholeFile } from "../source/spans.ts";
import type { PatternPart } from "../steps/pattern.ts";
import { PATTERNS } from "../steps/steps.ts";
import { Parser } from "../syntax/parser.ts";
import { lexer } from "../syntax/tokens.ts";
import { type EditorSymbol, symbolsIn } from "./symbols.ts";

/**
 * Completion asks the checker itself what could stand at the cursor. A name that nothing declares is put there,
 * the line is finished off so that it parses, and the checker notes what it knew when it met the name:
 *
 *     if any(card in deck where card.|     →     if any(card in deck where card.PROBE)
 */
export const PROBE = "zzCursorZz";

/** A file cut at the word being typed. `before` and `after` are the rest of its line, within one YAML value. */
export interface Cut {
  sources: Sources;
  path: string;
  head: string;
  before: string;
  after: string;
  tail: string;
}

export interface Probed {
  loaded: Analysis;
  symbols: EditorSymbol[];
  gap?: Gap;
}

function withoutProbe(symbol: EditorSymbol): EditorSymbol {
  const clean = (text: string): string => text.replaceAll(PROBE, "…");
  const { heading, about, facts } = symbol;
  return {
    ...symbol,
    heading: clean(heading),
    about: about && clean(about),
    facts: facts?.map(([key, value]) => [clean(key), clean(value)]),
  };
}

/** Checks the game with `line` in place of the line that was cut. */
export function checkedWith({ sources, path, head, tail }: Cut, line: string): Probed {
  const { files } = sources;
  const read = (name: string): string | undefined => (name === path ? head + line + tail : files.read(name));
  const loaded = analyse({ ...sources, files: { ...files, read } });
  return {
    loaded,
    gap: loaded.index.gaps.find(({ name }) => name.text === PROBE),
    get symbols() {
      return symbolsIn(loaded.checker)
        .filter(({ id }) => !id.includes(PROBE))
        .map(withoutProbe);
    },
  };
}

/** The part of `before` that is inside a text which is still open, from its quotation mark. */
export function openText(before: string): string | undefined {
  const quote = lexer.tokenize(before).tokens.find(({ image }) => image === '"' || image === "“");
  return quote && before.slice(quote.startOffset);
}

function closers(before: string): string {
  const text = openText(before);
  const open: string[] = [];
  for (const { image } of lexer.tokenize(before).tokens) {
    if (image === "(" || image === "[") open.unshift(image === "(" ? ")" : "]");
    else if (image === ")" || image === "]") open.shift();
  }
  return open.join("") + (text === undefined ? "" : text.startsWith("“") ? "}”" : '}"');
}

/** The least that finishes a step from each of its slots on, such as ` to x`. */
function endingsOf(parts: readonly PatternPart[], rest = ""): string[] {
  const endings: string[] = [];
  for (const part of parts.toReversed()) {
    if (part.is === "optional") endings.push(...endingsOf(part.parts, rest));
    else if (part.is === "keyword") rest = ` ${part.text}${rest}`;
    else {
      endings.push(rest);
      if (part.kind !== "block" && part.kind !== "loop") rest = `${part.kind === "text" ? ' ""' : " x"}${rest}`;
    }
  }
  return endings;
}

const ENDINGS = [...new Set(["", " else x", " then x else x", ...PATTERNS.flatMap(({ parts }) => endingsOf(parts))])];

function parses(line: string): boolean {
  return (["sentences", "declarations"] as const).some((kind) => {
    const problems = new Problems();
    new Parser(problems)[kind](wholeFile({ path: "", text: line.trim() }));
    return !problems.isExcused(PROBE);
  });
}

/** Tries the line as it is, then finished off, then as the bare name with what stands before its dots. */
export function probe(cut: Cut): Probed {
  const { before, after } = cut;
  const typed = before + PROBE;
  const closed = typed + closers(before);
  const finished = ENDINGS.map((ending) => closed + ending).find(parses) ?? closed;
  const bare = `${/^\s*/.exec(before)?.[0]}${/[\p{L}\p{N}_.]*$/u.exec(before)?.[0]}${PROBE}`;
  const first = checkedWith(cut, typed + after);
  if (first.gap) return first;
  for (const line of new Set([finished, bare])) {
    const probed = line === typed + after ? first : checkedWith(cut, line);
    if (probed.gap) return probed;
  }
  return first;
}
