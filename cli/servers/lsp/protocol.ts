import * as lsp from "vscode-languageserver/node";
import {
  asMarkdown,
  type Completion,
  type Highlight,
  SUGGESTION_ICONS,
  type TextRange,
  type TokenKind,
} from "../../../dsl/editor.ts";
import type { Diagnostic } from "../../../dsl/source.ts";

// What the editor services give, in the shapes of the Language Server Protocol, which counts from 0.

export function rangeOf({ line, column, length }: TextRange): lsp.Range {
  return lsp.Range.create(line - 1, column - 1, line - 1, column - 1 + length);
}

export function diagnosticOf(found: Diagnostic): lsp.Diagnostic {
  return {
    range: rangeOf(found),
    severity: found.severity === "error" ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
    message: `${found.message}\n${found.hint}`,
    source: "houserules",
    tags: found.code === "unused" ? [lsp.DiagnosticTag.Unnecessary] : undefined,
  };
}

function withoutPlaceholders(snippet: string): string {
  return snippet.replace(/\\(.)|\$\{\d+:([^}]*)\}|(?:\n\t)?\$\d/g, "$1$2");
}

export function completionItemsOf({ place, offers }: Completion, takesSnippets: boolean): lsp.CompletionItem[] {
  return offers.map(({ label, sort, snippet, heading, about, facts }, index) => ({
    label,
    kind: lsp.CompletionItemKind[SUGGESTION_ICONS[sort]],
    detail: heading,
    documentation: { kind: "markdown", value: asMarkdown({ about, facts }) },
    sortText: String(index).padStart(6, "0"),
    insertTextFormat: takesSnippets ? lsp.InsertTextFormat.Snippet : lsp.InsertTextFormat.PlainText,
    textEdit: { range: rangeOf(place), newText: takesSnippets ? snippet : withoutPlaceholders(snippet) },
  }));
}

const TOKEN_TYPES: Record<TokenKind, string> = {
  keyword: "keyword",
  comment: "comment",
  text: "string",
  hole: "operator",
  number: "number",
  key: "property",
  heading: "class",
  call: "function",
  builtin: "macro",
};

export const LEGEND: lsp.SemanticTokensLegend = { tokenTypes: Object.values(TOKEN_TYPES), tokenModifiers: [] };

export function tokensOf(highlights: Highlight[]): lsp.SemanticTokens {
  const builder = new lsp.SemanticTokensBuilder();
  for (const { line, column, length, is } of highlights)
    builder.push(line - 1, column - 1, length, LEGEND.tokenTypes.indexOf(TOKEN_TYPES[is]), 0);
  return builder.build();
}
