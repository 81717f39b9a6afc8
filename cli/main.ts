#!/usr/bin/env node
import { programFor, runProgram } from "./program.ts";

/** A reader such as `head` may stop listening before we stop talking. Windows calls that the end of a file. */
function whenClosed(stream: NodeJS.WriteStream, then: () => void): void {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EOF") throw error;
    then();
  });
}

whenClosed(process.stdout, () => process.exit());
whenClosed(process.stderr, () => undefined);

const args = process.argv.slice(2);
await runProgram(await programFor(args), args);
