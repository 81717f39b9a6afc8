import { fstatSync, writeFileSync } from "node:fs";
import { diskErrorText } from "../files/disk.ts";
import { EXIT } from "./failures.ts";
import { printStderr } from "./output.ts";

/** A reader such as `head` may stop listening before we stop talking. Windows calls that the end of a file. */
const CLOSED = ["EPIPE", "EOF"];

/** Node's stream for a file takes half a write for a whole one, so a disk that fills up would cut the text short unseen. */
function writeWhole(chunk: Buffer, _encoding: BufferEncoding, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    return done(error as Error);
  }
  done();
}

/**
 * A command whose output has nowhere to go still runs to its end, so that it saves its files and its status is true.
 * Output that was wanted and is lost, as on a full disk, is an error.
 */
export function guardStandardStreams(): void {
  if (fstatSync(process.stdout.fd).isFile()) process.stdout._write = writeWhole;
  let isLost = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (isLost || CLOSED.includes(error.code ?? "")) return;
    isLost = true;
    printStderr(`error: the output cannot be written: ${diskErrorText(error)}`);
    process.on("exit", () => (process.exitCode = EXIT.usage));
  });
  process.stderr.on("error", () => undefined);
}
