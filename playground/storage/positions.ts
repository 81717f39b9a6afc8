import { notify, sentenceOf } from "../ui/notices.ts";
import { NewerFormat, type PagePosition, readPosition, toJson } from "./formats.ts";
import { readStored, writeStored } from "./local-storage.ts";
import { positionNow, restorePosition } from "./snapshot.ts";

/**
 * Where the designer is in one game. It is small, so it is in local storage, which takes it even as the page closes.
 * It is written only when it changes, so that a tab that stands idle never undoes another's moves.
 */
export class StoredPosition {
  private readonly key: string;
  private own: string | undefined;

  constructor(workId: string) {
    this.key = `place:${workId}`;
  }

  restore(): void {
    const position = this.read();
    if (position instanceof NewerFormat) notify("warning", sentenceOf(position));
    else if (position) restorePosition(position);
  }

  save(): void {
    const position = toJson(positionNow());
    if (position === this.own || this.read() instanceof NewerFormat) return;
    if (writeStored(this.key, position)) this.own = position;
  }

  forget(): void {
    writeStored(this.key, undefined);
  }

  private read(): PagePosition | NewerFormat | undefined {
    try {
      return readPosition(readStored(this.key) ?? "", "the game in play that this browser kept");
    } catch (error) {
      return error instanceof NewerFormat ? error : undefined;
    }
  }
}
