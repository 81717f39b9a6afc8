import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isReadOnly, openFile, revealed } from "../../workspace/state.ts";
import { acceptOnEnterOncePicked } from "./enter-key.ts";
import "./language.ts";
import { modelOf, onOpenFile } from "./models.ts";
import { editor, Range } from "./monaco.ts";
import { ProblemList } from "./ProblemList.tsx";
import { editorOptions } from "./theme.ts";

/** Shows the open file, and comes back to each where it was left. */
function followOpenFile(view: editor.IStandaloneCodeEditor): () => void {
  const places = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>();
  return onOpenFile((path) => {
    const [old, model] = [view.getModel(), modelOf(path)];
    if (old) places.set(old, view.saveViewState());
    view.setModel(model);
    view.restoreViewState(places.get(model) ?? null);
  });
}

function followReveals(view: editor.IStandaloneCodeEditor): () => void {
  const flash = view.createDecorationsCollection();
  return effect(() => {
    const place = revealed.value;
    if (!place) return undefined;
    // The panel may have been hidden until now, and has a size only once it is drawn.
    const frame = requestAnimationFrame(() => {
      const { file, line, column } = place;
      if (file !== openFile.peek()) return;
      view.layout();
      view.setPosition({ lineNumber: line, column });
      view.revealLineInCenterIfOutsideViewport(line, editor.ScrollType.Immediate);
      view.focus();
      flash.set([{ range: new Range(line, 1, line, 1), options: { isWholeLine: true, className: "editor-flash" } }]);
    });
    const fading = setTimeout(() => flash.clear(), 1500);
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(fading);
    };
  });
}

export function Editor(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const ariaLabel = "Rules. Press Control and M to let the Tab key leave the editor.";
    const view = editor.create(holder.current as HTMLElement, { ...editorOptions(), model: null, ariaLabel });
    acceptOnEnterOncePicked(view);
    // The list of problems grows over the lowest lines, where the cursor may be.
    view.onDidLayoutChange(() =>
      queueMicrotask(() => {
        const cursor = view.getPosition();
        if (cursor && view.hasTextFocus()) view.revealPosition(cursor, editor.ScrollType.Immediate);
      }),
    );
    const stops = [
      followOpenFile(view),
      followReveals(view),
      effect(() => view.updateOptions({ readOnly: isReadOnly(openFile.value) })),
    ];
    return () => {
      for (const stop of stops) stop();
      view.dispose();
    };
  }, []);
  return (
    <div class="editor-panel vstack">
      <div class="editor-holder" ref={holder} />
      <ProblemList />
    </div>
  );
}
