import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Files, ParseCache, UsageError } from "../../../dsl/source.ts";
import { DISK } from "../../files/disk.ts";
import { slashed } from "../../files/paths.ts";

/** A buffer that is no file, such as an untitled one, has no path and so belongs to no game. */
export function pathOf(uri: string): string | undefined {
  try {
    return slashed(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

/** What the disk refuses is not there, as far as an editor goes. */
function unlessRefused<Found>(look: () => Found): Found | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof UsageError || (error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

/** The disk, with the editor's unsaved buffers laid over it. */
export class Buffers {
  readonly documents = new TextDocuments(TextDocument);
  readonly files: Files = {
    ...DISK,
    read: (path) => this.documentAt(path)?.getText() ?? unlessRefused(() => DISK.read(path)),
    assumedEncoding: (path) => (this.documentAt(path) ? undefined : unlessRefused(() => DISK.assumedEncoding?.(path))),
    list: (folder) => unlessRefused(() => DISK.list?.(folder)) ?? [],
    memory: new ParseCache(),
  };

  get openPaths(): string[] {
    return this.documents.keys().flatMap((uri) => pathOf(uri) ?? []);
  }

  /** An open file keeps the editor's own spelling of its address. */
  uriOf(path: string): string {
    return this.documentAt(path)?.uri ?? pathToFileURL(path).href;
  }

  private documentAt(path: string): TextDocument | undefined {
    const whole = slashed(resolve(path));
    return this.documents.all().find(({ uri }) => pathOf(uri) === whole);
  }
}
