import { editor } from "./monaco.ts";
import "./editor.css";

const THEME = "houserules";

/** Monaco's colours, each as a variable of the page's theme and perhaps an opacity in hexadecimal. */
const COLOURS: Record<string, string> = {
  foreground: "ink",
  focusBorder: "accent",
  "widget.border": "line-strong",
  "textCodeBlock.background": "sunken",
  "textLink.foreground": "accent",
  "editor.background": "surface",
  "editor.foreground": "ink",
  "editor.lineHighlightBackground": "ink 0a",
  "editor.selectionBackground": "accent 38",
  "editor.inactiveSelectionBackground": "accent 20",
  "editorCursor.foreground": "accent",
  "editorLineNumber.foreground": "ink-faint",
  "editorLineNumber.activeForeground": "ink",
  "editorIndentGuide.background1": "line",
  "editorIndentGuide.activeBackground1": "line-strong",
  "editorBracketMatch.background": "accent-soft",
  "editorBracketMatch.border": "line-strong",
  "editorLink.activeForeground": "accent",
  "editorError.foreground": "danger",
  "editorWarning.foreground": "warning",
  "editorOverviewRuler.errorForeground": "danger",
  "editorOverviewRuler.warningForeground": "warning",
  "editor.hoverHighlightBackground": "accent 20",
  "editorWidget.background": "raised",
  "editorWidget.border": "line-strong",
  "editorSuggestWidget.selectedForeground": "ink",
  "editorSuggestWidget.selectedIconForeground": "ink",
  "editorActionList.focusForeground": "ink",
  "list.activeSelectionBackground": "accent-soft",
  "list.activeSelectionForeground": "ink",
  "list.highlightForeground": "accent",
  "list.focusHighlightForeground": "accent",
  "list.hoverBackground": "sunken",
  "quickInputList.focusBackground": "accent-soft",
  "input.background": "surface",
  "menu.background": "raised",
  "menu.foreground": "ink",
  "scrollbar.shadow": "line",
  "scrollbarSlider.background": "line-strong 60",
  "diffEditor.border": "line",
  "diffEditor.diagonalFill": "line",
  "diffEditor.insertedLineBackground": "good 14",
  "diffEditor.insertedTextBackground": "good 28",
  "diffEditor.removedLineBackground": "danger 12",
  "diffEditor.removedTextBackground": "danger 28",
  "diffEditor.unchangedRegionBackground": "sunken",
  "diffEditor.unchangedRegionForeground": "ink-soft",
};

/** What a variable of the theme comes to, in the light or the dark. */
function colourOf(name: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** Monaco takes colours only as six hexadecimal digits, which is how a canvas gives back any that it is handed. */
function applyTheme(isDark: boolean): void {
  const canvas = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const colors = Object.entries(COLOURS).map(([key, colour]): [string, string] => {
    const [name = "", opacity = ""] = colour.split(" ");
    canvas.fillStyle = colourOf(name);
    return [key, canvas.fillStyle + opacity];
  });
  editor.defineTheme(THEME, {
    base: isDark ? "vs-dark" : "vs",
    inherit: true,
    rules: [],
    colors: Object.fromEntries(colors),
  });
  editor.setTheme(THEME);
}

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.addEventListener("change", () => applyTheme(dark.matches));

export function editorOptions(): editor.IEditorOptions & editor.IGlobalEditorOptions {
  applyTheme(dark.matches);
  return {
    theme: THEME,
    automaticLayout: true,
    readOnlyMessage: { value: "This file belongs to a bundled game. Change it from a house rule." },
    fixedOverflowWidgets: true,
    fontFamily: getComputedStyle(document.body).getPropertyValue("--font-code").trim(),
    fontSize: 13,
    lineHeight: 21,
    padding: { top: 8, bottom: 8 },
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 14,
    glyphMargin: false,
    folding: false,
    minimap: { enabled: false },
    overviewRulerBorder: false,
    overviewRulerLanes: 1,
    hideCursorInOverviewRuler: true,
    // So that the text does not jump back each time the list of problems closes.
    scrollBeyondLastLine: true,
    scrollbar: { verticalScrollbarSize: 10, useShadows: false },
    wordWrap: "on",
    wrappingIndent: "indent",
    wordBasedSuggestions: "off",
    acceptSuggestionOnEnter: "off",
    quickSuggestions: { other: "on", strings: "on", comments: "off" },
    suggest: { snippetsPreventQuickSuggestions: false },
  };
}
