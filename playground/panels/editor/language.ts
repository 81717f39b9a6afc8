import { asMarkdown } from "../../../dsl/editor/markdown.ts";
import { OFFER_ICONS, type Suggestion } from "../../../dsl/editor/offers.ts";
import type { Cursor } from "../../../dsl/editor/places.ts";
import { quickFixes } from "../../../dsl/editor/quick-fixes.ts";
import type { RuleTexts } from "../../../dsl/source/files.ts";
import { edited, reveal } from "../../workspace/state.ts";
import { LANGUAGE, modelOf, pathOf, rangeOf } from "./models.ts";
import { editor, languages, Range } from "./monaco.ts";
import { problems } from "./problems.ts";
import { services } from "./services.ts";

// Tells Monaco of the language, and passes its questions on to the editor services.

const EDITED = { language: LANGUAGE, scheme: "edited" };

function question(model: editor.ITextModel, at: { lineNumber: number; column: number }): [RuleTexts, Cursor] {
  return [edited.peek(), { file: pathOf(model.uri), line: at.lineNumber, column: at.column }];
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
    kind: languages.CompletionItemKind[OFFER_ICONS[sort]],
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
  async provideCompletionItems(model, position) {
    const found = await services.ask("completion", question(model, position));
    if (!found) return undefined;
    const replace = rangeOf(found.place);
    const range = { replace, insert: replace.setEndPosition(position.lineNumber, position.column) };
    return { suggestions: found.offers.map((offer, index) => suggestion(offer, index, range)) };
  },
});

languages.registerHoverProvider(EDITED, {
  async provideHover(model, position) {
    const found = await services.ask("hover", question(model, position));
    return found && { range: rangeOf(found.place), contents: [{ value: asMarkdown(found) }] };
  },
});

languages.registerDefinitionProvider(EDITED, {
  async provideDefinition(model, position) {
    const found = await services.ask("definition", question(model, position));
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
    reveal(pathOf(resource), lineNumber, column);
    return true;
  },
});
