import { group } from "d3-array";
import { linesOf } from "../../../dsl/editor.ts";
import type { Analysis } from "../../../dsl/load.ts";
import type { Member } from "../../../dsl/model.ts";
import { type Files, positionOf, type Span } from "../../../dsl/source.ts";
import type { Texts } from "../files/folder.ts";

/** A scenario's lines, with the comments and the gap above it. They count from 0, and `end` is exclusive. */
export interface ScenarioLines {
  id: string;
  file: string;
  start: number;
  end: number;
}

/** Where the rules name a row. `member` may be from another loading of them. */
export function mentionsOf({ checker, index }: Analysis, { kind, id }: Member): Span[] {
  const member = checker.kinds.get(kind.id)?.byId.get(id);
  return index.mentions.filter(({ symbol }) => symbol === member).map(({ span }) => span);
}

function extentOf(lines: readonly string[], heading: number): { start: number; end: number } {
  const depth = (line: number): number => lines[line]?.search(/\S/) ?? 0;
  let [start, end] = [heading, heading + 1];
  while (depth(start - 1) === depth(heading) && lines[start - 1]?.trim().startsWith("#")) start--;
  while (depth(start - 1) < 0) start--;
  for (let line = end; depth(line) < 0 || depth(line) > depth(heading); line++) if (depth(line) >= 0) end = line + 1;
  return { start, end };
}

export function scenariosAbout(ways: readonly Analysis[], files: Files, member: Member): ScenarioLines[] {
  return ways.flatMap((loaded) => {
    const mentions = mentionsOf(loaded, member).map((span) => ({ file: span.file.path, ...positionOf(span) }));
    return [...loaded.rules.scenarios.values()]
      .map(({ name: { text: id, span } }) => {
        const file = span.file.path;
        return { id, file, ...extentOf(linesOf(files.read(file) ?? ""), positionOf(span).line - 1) };
      })
      .filter(({ file, start, end }) => mentions.some((at) => at.file === file && at.line > start && at.line <= end));
  });
}

export function withoutScenarios(files: Files, scenarios: readonly ScenarioLines[]): Texts {
  const texts = Array.from(
    group(scenarios, ({ file }) => file),
    ([path, own]): [string, string] => {
      const isKept = (_: string, line: number): boolean => !own.some(({ start, end }) => line >= start && line < end);
      return [
        path,
        linesOf(files.read(path) ?? "")
          .filter(isKept)
          .join("\n"),
      ];
    },
  );
  return Object.fromEntries(texts);
}
