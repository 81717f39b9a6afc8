import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { base, baseName, edited, isReadOnly, openFile } from "../../workspace/state.ts";
import { acceptOnEnterOncePicked } from "./enter-key.ts";
import "./language.ts";
import { modelOf, onOpenFile } from "./models.ts";
import { editor } from "./monaco.ts";
import { editorOptions } from "./theme.ts";

const wantsTwoColumns = signal(true);
const isNew = computed(() => !Object.hasOwn(base.value.texts, openFile.value));
const isSame = computed(() => base.value.texts[openFile.value] === edited.value.texts[openFile.value]);
/** A new file has nothing to stand beside. */
const hasTwoColumns = computed(() => wantsTwoColumns.value && !isNew.value);

function mount(holder: HTMLElement): () => void {
  const view = editor.createDiffEditor(holder, {
    ...editorOptions(),
    fontSize: 12,
    lineHeight: 19,
    lineNumbersMinChars: 3,
    scrollBeyondLastLine: false,
    originalAriaLabel: "The file in the base game",
    modifiedAriaLabel: "The file with your changes",
    useInlineViewWhenSpaceIsLimited: false,
    ignoreTrimWhitespace: false,
    renderOverviewRuler: false,
    renderGutterMenu: false,
    renderMarginRevertIcon: false,
    hideUnchangedRegions: { enabled: true },
  });
  acceptOnEnterOncePicked(view.getModifiedEditor());
  let shown: editor.IDiffEditorViewModel | undefined;
  // A comparison that Monaco makes for itself is never stopped, and throws if its texts are disposed of meanwhile.
  const show = (path: string): void => {
    const before = shown;
    shown = view.createViewModel({ original: modelOf(path, "base"), modified: modelOf(path) });
    view.setModel(shown);
    before?.dispose();
  };
  const stops = [
    onOpenFile(show),
    effect(() => view.updateOptions({ renderSideBySide: hasTwoColumns.value, readOnly: isReadOnly(openFile.value) })),
  ];
  return () => {
    for (const stop of stops) stop();
    view.dispose();
    shown?.dispose();
  };
}

/** The open file beside the base game's. The right-hand side can be typed in. */
export function Diff(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => mount(holder.current as HTMLElement), []);
  const yours = isNew.value ? "A new file" : isSame.value ? "Yours: no changes" : "Yours";
  return (
    <div class="editor-panel vstack">
      <header class="editor-diff-heading">
        {hasTwoColumns.value && <span class="eyebrow">{baseName.value}</span>}
        <span class="eyebrow">{yours}</span>
        {!isNew.value && (
          <button
            type="button"
            class="button small quiet"
            onClick={() => (wantsTwoColumns.value = !wantsTwoColumns.value)}
          >
            {wantsTwoColumns.value ? "One column" : "Side by side"}
          </button>
        )}
      </header>
      <div class="editor-holder" ref={holder} />
    </div>
  );
}
