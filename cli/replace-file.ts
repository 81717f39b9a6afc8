import { randomUUID } from "node:crypto";
import { chmodSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A crash or a power cut leaves the old file or the new one, never half of either. */
export function replaceFile(path: string, bytes: Uint8Array | string, mode: number | undefined): void {
  const temporary = join(dirname(path), `.houserules-${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, bytes, { flag: "wx", flush: true, mode });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
