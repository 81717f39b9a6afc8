import { asMarkdown, quickFixes, SUGGESTION_ICONS, type Suggestion } from "../../../dsl/editor.ts";
import { edited, reveal } from "../../workspace/state.ts";
import { LANGUAGE, modelOf, pathOf, rangeOf } from "./models.ts";
import { type CancellationToken, editor, languages, Range } from "./monaco.ts";
import { problems } from "./problems.ts";
import { services } from "./services.ts";
import type { tasks } from "./services.worker.ts";

// Tells Monaco of the language, and passes its questions on to the editor services.

const EDITED = { language: LANGUAGE, scheme: "edited" };

/** Asks a service about the cursor's place. Gives nothing once Monaco has cancelled the question. */
async function ask<Service extends "completion" | "hover" | "definition">(
  service: Service,
  model: editor.ITextModel,
  at: { lineNumber: number; column: number },
  token: CancellationToken,
): Promise<Awaited<ReturnType<(typeof tasks)[Service]>> | undefined> {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  const cursor = { file: pathOf(model.uri), line: at.lineNumber, column: at.column };
  try {
    return await services.call(service, [edited.peek(), cursor] as Parameters<(typeof tasks)[Service]>, {
      signal: controller.signal,
    });
  } catch (error) {
    if (token.isCancellationRequested) return undefined;
    throw error;
  }
}

function suggestion(
  offer: Suggestion,
  index: number,
  range: languages.CompletionItem["range"],
): languages.CompletionItem {
  const { label, heading, about, facts, snippet, sort, goesOn } = offer;
  const type = heading?.split(`${label}: `)[1];
  return {
    label: { label, description: about ?? type },
    kind: languages.CompletionItemKind[SUGGESTION_ICONS[sort]],
    documentation: { value: asMarkdown({ heading, about, facts }) },
    insertText: snippet,
    insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
    sortText: String(index).padStart(6, "0"),
    command: goesOn ? { id: "editor.action.triggerSuggest", title: "" } : undefined,
    range,
  };
}

languages.register({ id: LANGUAGE });
languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: "#" },
  wordPattern: /[\p{L}\p{N}_]+/u,
  brackets: [
    ["(", ")"],
    ["[", "]"],
    ["{", "}"],
  ],
  colorizedBracketPairs: [],
  autoClosingPairs: ["()", "[]", "{}", '""'].map((pair) => ({ open: pair.charAt(0), close: pair.charAt(1) })),
  autoCloseBefore: ',:)]}" \t\n',
  onEnterRules: [{ beforeText: /^[^#]*:\s*[|>]?\s*$/, action: { indentAction: languages.IndentAction.Indent } }],
});

languages.registerCompletionItemProvider(EDITED, {
  triggerCharacters: ["."],
  async provideCompletionItems(model, position, _context, token) {
    const found = await ask("completion", model, position, token);
    if (!found) return undefined;
    const replace = rangeOf(found.place);
    const range = { replace, insert: replace.setEndPosition(position.lineNumber, position.column) };
    return { suggestions: found.offers.map((offer, index) => suggestion(offer, index, range)) };
  },
});

languages.registerHoverProvider(EDITED, {
  async provideHover(model, position, token) {
    const found = await ask("hover", model, position, token);
    return found && { range: rangeOf(found.place), contents: [{ value: asMarkdown(found) }] };
  },
});

languages.registerDefinitionProvider(EDITED, {
  async provideDefinition(model, position, token) {
    const found = await ask("definition", model, position, token);
    return found && { uri: modelOf(found.file).uri, range: rangeOf(found) };
  },
});

languages.registerCodeActionProvider(EDITED, {
  provideCodeActions(model, range) {
    const [resource, versionId] = [model.uri, model.getVersionId()];
    const actions = problems
      .peek()
      .filter(
        ({ file, line }) => file === pathOf(resource) && line >= range.startLineNumber && line <= range.endLineNumber,
      )
      .flatMap((found) => quickFixes(found, model.getValue()))
      .map((fix, index): languages.CodeAction => {
        const edits = [{ resource, versionId, textEdit: { range: rangeOf(fix), text: fix.text } }];
        return { title: fix.title, kind: "quickfix", isPreferred: index === 0, edit: { edits } };
      });
    return { actions, dispose() {} };
  },
});

editor.registerEditorOpener({
  openCodeEditor(_source, resource, at = { lineNumber: 1, column: 1 }) {
    const { lineNumber, column } = Range.isIRange(at) ? Range.getStartPosition(at) : at;
    reveal({ file: pathOf(resource), line: lineNumber, column });
    return true;
  },
});
