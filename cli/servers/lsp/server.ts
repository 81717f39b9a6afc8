import * as lsp from "vscode-languageserver/node";
import {
  asMarkdown,
  type Cursor,
  completion,
  definition,
  highlight,
  hover,
  mainFileOf,
  quickFixes,
} from "../../../dsl/editor.ts";
import { type Diagnostic, isRules, type Sources } from "../../../dsl/source.ts";
import { Buffers, pathOf } from "./buffers.ts";
import { diagnosticsAround } from "./diagnostics.ts";
import { completionItemsOf, diagnosticOf, LEGEND, rangeOf, tokensOf } from "./protocol.ts";

/** Milliseconds in which a burst of changes is gathered into one check. */
const PAUSE = 30;

const CAPABILITIES: lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: ["."] },
  hoverProvider: true,
  definitionProvider: true,
  codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
  semanticTokensProvider: { legend: LEGEND, full: true },
};

class Server {
  private readonly buffers = new Buffers();
  private client: lsp.ClientCapabilities = {};
  private problems = new Map<string, Diagnostic[]>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly connection: lsp.Connection) {}

  listen(): void {
    const { connection } = this;
    const { documents } = this.buffers;
    connection.onInitialize(({ capabilities }) => {
      this.client = capabilities;
      return { capabilities: CAPABILITIES, serverInfo: { name: "houserules" } };
    });
    connection.onInitialized(() => {
      if (!this.client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
      const watchers = [{ globPattern: "**/*.{yaml,yml,rules,csv,tsv}" }];
      connection.client.register(lsp.DidChangeWatchedFilesNotification.type, { watchers }).catch(() => undefined);
    });
    for (const on of [documents.onDidChangeContent, documents.onDidSave, documents.onDidClose])
      on(() => this.checkSoon());
    connection.onDidChangeWatchedFiles(() => this.checkSoon());
    this.answerQuestions();
    documents.listen(connection);
    connection.listen();
  }

  private answerQuestions(): void {
    const { connection, buffers } = this;
    connection.onCompletion((at) => {
      const found = this.ask(completion, at);
      return (
        found && completionItemsOf(found, this.client.textDocument?.completion?.completionItem?.snippetSupport ?? false)
      );
    });
    connection.onHover((at) => {
      const found = this.ask(hover, at);
      return found && { range: rangeOf(found.place), contents: { kind: "markdown", value: asMarkdown(found) } };
    });
    connection.onDefinition((at) => {
      const found = this.ask(definition, at);
      return found && { uri: buffers.uriOf(found.file), range: rangeOf(found) };
    });
    connection.onCodeAction(({ textDocument, range }) => this.fixesFor(textDocument.uri, range));
    connection.languages.semanticTokens.on(({ textDocument }) => {
      const path = pathOf(textDocument.uri) ?? "";
      const isOurs = isRules(path) || mainFileOf(buffers.files, path) !== undefined;
      return tokensOf(isOurs ? highlight(path, buffers.files.read(path) ?? "") : []);
    });
  }

  private ask<Answer>(
    service: (sources: Sources, cursor: Cursor) => Answer,
    { textDocument, position }: lsp.TextDocumentPositionParams,
  ): Answer | undefined {
    const { files } = this.buffers;
    const file = pathOf(textDocument.uri);
    const game = file && mainFileOf(files, file);
    return file && game
      ? service({ files, game }, { file, line: position.line + 1, column: position.character + 1 })
      : undefined;
  }

  private fixesFor(uri: string, { start, end }: lsp.Range): lsp.CodeAction[] {
    const text = this.buffers.documents.get(uri)?.getText() ?? "";
    const near = (this.problems.get(uri) ?? []).filter(({ line }) => line > start.line && line <= end.line + 1);
    return near.flatMap((found) =>
      quickFixes(found, text).map((fix, index) => ({
        title: fix.title,
        kind: lsp.CodeActionKind.QuickFix,
        isPreferred: index === 0,
        diagnostics: [diagnosticOf(found)],
        edit: { changes: { [uri]: [{ range: rangeOf(fix), newText: fix.text }] } },
      })),
    );
  }

  private checkSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      try {
        this.check();
      } catch (error) {
        this.connection.console.error(`The rules could not be checked: ${(error as Error).stack}`);
      }
    }, PAUSE);
  }

  private check(): void {
    const { buffers } = this;
    const told = [...this.problems.keys(), ...buffers.documents.keys()];
    this.problems = new Map();
    for (const found of diagnosticsAround(buffers.files, buffers.openPaths)) {
      const uri = buffers.uriOf(found.file);
      this.problems.set(uri, [...(this.problems.get(uri) ?? []), found]);
    }
    for (const uri of new Set([...told, ...this.problems.keys()])) {
      const diagnostics = (this.problems.get(uri) ?? []).map(diagnosticOf);
      void this.connection.sendDiagnostics({ uri, version: buffers.documents.get(uri)?.version, diagnostics });
    }
  }
}

/** Serves one editor on standard input and output, until it says to exit or goes away. */
export function serve(): void {
  new Server(lsp.createConnection(process.stdin, process.stdout)).listen();
}
