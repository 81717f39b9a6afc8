import { computed } from "@preact/signals";
import { editsBetween, linesOf, type TextRange } from "../../../dsl/editor.ts";
import { type Diagnostic, isRules, isWorkbook, isYaml } from "../../../dsl/source.ts";
import { base, edited, openCount, openFile, outsideChanges, setText } from "../../workspace/state.ts";
import { editor, MarkerSeverity, MarkerTag, Range, Uri } from "./monaco.ts";
import { problems } from "./problems.ts";
import { services } from "./services.ts";

export const LANGUAGE = "houserules";

/** The files as typed, and as the base game has them. */
const VERSIONS = ["edited", "base"] as const;
type Version = (typeof VERSIONS)[number];

const models: Record<Version, Map<string, editor.ITextModel>> = { edited: new Map(), base: new Map() };
let isFollowing = false;
/** The opening that `models` belong to. */
let opening = openCount.peek();
let modelsMade = 0;

function textOf(version: Version, path: string): string | undefined {
  const { texts } = (version === "edited" ? edited : base).peek();
  return Object.hasOwn(texts, path) ? texts[path] : undefined;
}

export function pathOf(uri: Uri): string {
  return uri.path.slice(1);
}

export function rangeOf({ line, column, length }: Omit<TextRange, "file">): Range {
  return new Range(line, column, line, column + length);
}

/** Colours are decorations rather than tokens, because they come from a worker, and take the page's own CSS. */
function keepColoured(model: editor.ITextModel): void {
  let painted: string[] = [];
  let painting: AbortController | undefined;
  const paint = async (): Promise<void> => {
    painting?.abort();
    const { signal } = (painting = new AbortController());
    const found = await services.call("highlight", [pathOf(model.uri), model.getValue()], { signal }).catch(() => []);
    if (signal.aborted || model.isDisposed()) return;
    const stickiness = editor.TrackedRangeStickiness.GrowsOnlyWhenTypingAfter;
    painted = model.deltaDecorations(
      painted,
      found.map((each) => ({ range: rangeOf(each), options: { inlineClassName: `editor-${each.is}`, stickiness } })),
    );
  };
  model.onDidChangeContent(() => void paint());
  void paint();
}

function markerOf(found: Diagnostic): editor.IMarkerData {
  return {
    ...rangeOf(found).toJSON(),
    severity: found.severity === "error" ? MarkerSeverity.Error : MarkerSeverity.Warning,
    message: `${found.message}\n${found.hint}`,
    tags: found.code === "unused" ? [MarkerTag.Unnecessary] : [],
  };
}

function mark(model: editor.ITextModel): void {
  const own = problems.peek().filter(({ file }) => file === pathOf(model.uri));
  editor.setModelMarkers(model, LANGUAGE, own.map(markerOf));
}

/** Brings in a change made elsewhere as one step that can be undone, touching only what differs. */
function follow(model: editor.ITextModel, text: string): void {
  const edits = editsBetween(model.getValue(), linesOf(text.replace(/^\uFEFF/, "")).join(model.getEOL()));
  if (edits.length === 0) return;
  const operations = edits.map(({ start, end, text }) => ({
    range: Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
    text,
  }));
  isFollowing = true;
  model.pushStackElement();
  model.pushEditOperations(null, operations, () => null);
  model.pushStackElement();
  isFollowing = false;
}

/** Setting a model's text is the one way to empty its undo history. It also moves the cursor and drops the marks. */
function forgetHistory(model: editor.ITextModel): void {
  const views = editor.getEditors().filter((view) => view.getModel() === model);
  const places = views.map((view) => view.saveViewState());
  isFollowing = true;
  model.setValue(model.getValue(undefined, true));
  isFollowing = false;
  views.forEach((view, index) => view.restoreViewState(places[index] ?? null));
  mark(model);
}

/** Cuts a model off from the workspace, and with it its undo history. It is disposed of once no editor shows it. */
function retire(version: Version, path: string, model: editor.ITextModel): void {
  models[version].delete(path);
  const disposeIfUnseen = (): void => {
    if (!model.isDisposed() && !model.isAttachedToEditor()) model.dispose();
  };
  model.onDidChangeAttached(() => setTimeout(disposeIfUnseen));
  disposeIfUnseen();
}

/** Other work may have files of the same names, but an undo must never bring one work's text into another. */
function retireAllOfOtherWork(): void {
  if (opening === openCount.peek()) return;
  opening = openCount.peek();
  for (const version of VERSIONS) for (const [path, model] of models[version]) retire(version, path, model);
}

/** Monaco's copy of a file, which is kept in step with the workspace from then on. A file that is not there is empty. */
export function modelOf(path: string, version: Version = "edited"): editor.ITextModel {
  retireAllOfOtherWork();
  const known = models[version].get(path);
  if (known) return known;
  const language = isRules(path) || isYaml(path) ? LANGUAGE : undefined;
  // Monaco keeps undo histories by address, so no two models share one.
  const uri = Uri.from({ scheme: version, authority: String(++modelsMade), path: `/${path}` });
  const model = editor.createModel(textOf(version, path) ?? "", language, uri);
  model.updateOptions({ insertSpaces: language !== undefined, tabSize: 4, indentSize: 2 });
  models[version].set(path, model);
  if (version === "edited") {
    model.onDidChangeContent(() => {
      if (!isFollowing && models.edited.get(path) === model) setText(path, model.getValue(undefined, true));
    });
    mark(model);
  }
  keepColoured(model);
  return model;
}

/** Calls `show` now, and whenever the open file is another one, if only of the same name. A workbook is never shown. Gives the way to stop. */
export function onOpenFile(show: (path: string) => void): () => void {
  return computed(() => ({ path: openFile.value, opening: openCount.value })).subscribe(
    ({ path }) => isWorkbook(path) || show(path),
  );
}

for (const version of VERSIONS) {
  const now = computed(() => ({
    texts: (version === "edited" ? edited : base).value.texts,
    counts: outsideChanges.value,
  }));
  let last = now.peek();
  now.subscribe(({ texts, counts }) => {
    retireAllOfOtherWork();
    for (const [path, model] of models[version]) {
      const text = textOf(version, path);
      // A new file is shown beside an empty one.
      if (text === undefined && (version === "edited" || !model.isAttachedToEditor())) retire(version, path, model);
      else if (text !== last.texts[path]) {
        follow(model, text ?? "");
        if (version === "edited" && counts.get(path) !== last.counts.get(path)) forgetHistory(model);
      }
    }
    last = { texts, counts };
  });
}

problems.subscribe(() => models.edited.forEach(mark));
