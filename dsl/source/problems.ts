import { type Diagnostic, diagnostic, type Hint } from "./diagnostic.ts";
import { LIMITS } from "./limits.ts";
import { type Name, placeOf, type Span } from "./spans.ts";

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/**
 * Collects the diagnostics of one load, and holds it to one message for one mistake:
 * a word that stood in text we had to skip is never reported as unknown, nor is any word reported twice.
 */
export class Problems {
  private readonly found = new Map<string, Diagnostic>();
  private readonly excused = new Set<string>();
  private readonly removals = new Map<string, { span: Span; hint: string }>();
  private overriding?: Diagnostic;
  private everythingExcused = false;
  private errors = 0;
  /** Goes up with every mistake that is told of, even one that is not reported. */
  noteCount = 0;

  error(span: Span, message: string, hint: Hint): void {
    this.errors += 1;
    this.noteCount++;
    if (this.found.size < LIMITS.diagnostics) this.add(diagnostic("error", span, message, hint));
  }

  /** An error that leaves a whole file unread. */
  fileError(span: Span, message: string, hint: Hint): undefined {
    this.error(span, message, hint);
    this.lostFile();
  }

  /** An error beside which no other message can be trusted, so that none is given. */
  overridingError(span: Span, message: string, hint: Hint): void {
    this.fileError(span, message, hint);
    this.overriding ??= diagnostic("error", span, message, hint);
  }

  warning(span: Span, message: string, hint: Hint, code?: Diagnostic["code"]): void {
    this.noteCount++;
    if (this.found.size < LIMITS.diagnostics / 2)
      this.add({ ...diagnostic("warning", span, message, hint), ...(code && { code }) });
  }

  /** Takes back the warnings of one sort, when they turn out to follow from an error. */
  withdrawWarnings(code: NonNullable<Diagnostic["code"]>): void {
    for (const [place, found] of this.found) if (found.code === code) this.found.delete(place);
  }

  /** Takes in errors that were found while working out values. */
  adopt(diagnostics: readonly Diagnostic[]): void {
    this.errors += diagnostics.length;
    this.noteCount += diagnostics.length;
    for (const found of diagnostics) this.add(found);
  }

  /** Reports a name that nothing declares. The hint is worked out only if it is needed. */
  unknown(name: Name, message: string, hint: () => Hint): void {
    this.noteCount++;
    if (this.isExcused(name.text) || this.found.size >= LIMITS.diagnostics) return;
    this.excused.add(name.text);
    const removal = this.removals.get(name.text);
    if (removal)
      this.error(
        removal.span,
        `\`${name.text}\` is removed here, but ${placeOf(name.span)} still mentions it`,
        removal.hint,
      );
    else this.error(name.span, message, hint());
  }

  /** Notes what a variant took out, because a mention of it is then the variant's mistake and not the game's. */
  removed({ text, span }: Name, hint: string): void {
    this.removals.set(text, { span, hint });
  }

  wasRemoved(word: string): boolean {
    return this.removals.has(word);
  }

  mentionsRemoved(text: string): boolean {
    return wordsIn(text).some((word) => this.wasRemoved(word));
  }

  /** Notes text that was skipped after an error, and may have declared or used any of its words. */
  skipped(text: string): void {
    this.noteCount++;
    for (const word of wordsIn(text)) this.excused.add(word);
  }

  /** Notes that a whole file could not be read, so that any name may be in it. */
  lostFile(): void {
    this.noteCount++;
    this.everythingExcused = true;
  }

  isExcused(word: string): boolean {
    return this.everythingExcused || this.excused.has(word);
  }

  get hasErrors(): boolean {
    return this.errors > 0;
  }

  get errorCount(): number {
    return this.errors;
  }

  /** File by file, in reading order. */
  list(): Diagnostic[] {
    if (this.overriding) return [this.overriding];
    return [...this.found.values()].sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column,
    );
  }

  private add(found: Diagnostic): void {
    const place = [found.severity, found.file, found.cell?.sheet, found.line, found.column].join(":");
    if (!this.found.has(place)) this.found.set(place, found);
  }
}
