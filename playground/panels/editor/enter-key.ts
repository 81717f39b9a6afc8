import { type editor, KeyCode } from "./monaco.ts";

const PICKING = [KeyCode.UpArrow, KeyCode.DownArrow, KeyCode.PageUp, KeyCode.PageDown];

/**
 * The list of suggestions opens by itself, and cannot know whether a word is finished. So Enter makes a new line,
 * unless the list was asked for or moved in since the last letter. Tab always takes a suggestion.
 */
export function acceptOnEnterOncePicked(view: editor.ICodeEditor): void {
  const accept = (acceptSuggestionOnEnter: "on" | "off"): void => view.updateOptions({ acceptSuggestionOnEnter });
  view.onKeyDown(({ keyCode, ctrlKey }) => {
    if (PICKING.includes(keyCode) || (ctrlKey && keyCode === KeyCode.Space)) accept("on");
  });
  view.onDidChangeModelContent(() => accept("off"));
}
