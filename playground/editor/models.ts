import type { Diagnostic } from "../../dsl/diagnostic.ts";
import { linesOf, type Place } from "../../dsl/editor/places.ts";
import { editsBetween } from "../../dsl/editor/text-edits.ts";
import { isRules, isYaml } from "../../dsl/files.ts";
import { base, edited, setText } from "../workspace/state.ts";
import { editor, MarkerSeverity, MarkerTag, Range, Uri } from "./monaco.ts";
import { problems } from "./problems.ts";
import { services } from "./services.ts";

export const LANGUAGE = "houserules";

/** The files as typed, and as the base game has them. */
type Side = "edited" | "base";

const models: Record<Side, Map<string, editor.ITextModel>> = { edited: new Map(), base: new Map() };
let isFollowing = false;

function textOf(side: Side, path: string): string | undefined {
  const { texts } = (side === "edited" ? edited : base).peek();
  return Object.hasOwn(texts, path) ? texts[path] : undefined;
}

export function pathOf(uri: Uri): string {
  return uri.path.slice(1);
}

export function rangeOf({ line, column, length }: Omit<Place, "file">): Range {
  return new Range(line, column, line, column + length);
}

/** Colours are decorations rather than tokens, because they come from a worker, and take the page's own CSS. */
function keepColoured(model: editor.ITextModel): void {
  let painted: string[] = [];
  const paint = async (): Promise<void> => {
    const version = model.getVersionId();
    const found = await services.ask("highlight", [pathOf(model.uri), model.getValue()], model.id).catch(() => []);
    if (!found || model.isDisposed() || model.getVersionId() !== version) return;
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

/** Monaco's copy of a file, which is kept in step with the workspace from then on. A file that is not there is empty. */
export function modelOf(path: string, side: Side = "edited"): editor.ITextModel {
  const known = models[side].get(path);
  if (known) return known;
  const language = isRules(path) || isYaml(path) ? LANGUAGE : undefined;
  const model = editor.createModel(textOf(side, path) ?? "", language, Uri.from({ scheme: side, path: `/${path}` }));
  model.updateOptions({ insertSpaces: language !== undefined, tabSize: 4, indentSize: 2 });
  models[side].set(path, model);
  if (side === "edited") {
    model.onDidChangeContent(() => isFollowing || setText(path, model.getValue(undefined, true)));
    mark(model);
  }
  keepColoured(model);
  return model;
}

for (const [side, rules] of [
  ["edited", edited],
  ["base", base],
] as const) {
  let last = rules.peek().texts;
  rules.subscribe(({ texts }) => {
    for (const [path, model] of models[side]) {
      const text = textOf(side, path);
      if (text === undefined && !model.isAttachedToEditor()) {
        model.dispose();
        models[side].delete(path);
      } else if (text !== last[path]) follow(model, text ?? "");
    }
    last = texts;
  });
}

problems.subscribe(() => models.edited.forEach(mark));
