import type { Diagnostic } from "../source/diagnostic.ts";
import type { Files } from "../source/files.ts";
import { inEditor, linesOf } from "./positions.ts";

/** The diagnostics with their columns and lines of source as an editor has them, unseen characters included. */
export function forEditor(files: Files, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const paths = new Set(diagnostics.map(({ file }) => file));
  const lines = new Map([...paths].map((path) => [path, linesOf(files.read(path) ?? "")]));
  return diagnostics.map((found) => {
    const source = lines.get(found.file)?.[found.line - 1];
    return source ? inEditor({ ...found, source }, source) : found;
  });
}
