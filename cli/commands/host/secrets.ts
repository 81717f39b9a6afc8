import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { RandomSource } from "../../../workshop/table.ts";
import { freshSeed } from "../common/options.ts";

const TOKEN_BYTES = 16;

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** With a seed, the games can be dealt again. Tokens never depend on it. */
export function secretsFor(seed: number | undefined): RandomSource {
  return {
    token: () => randomBytes(TOKEN_BYTES).toString("base64url"),
    seed: (game) => (seed === undefined ? freshSeed() : Math.min(Number.MAX_SAFE_INTEGER, seed + game - 1)),
    isSame: (one, other) => timingSafeEqual(digest(one), digest(other)),
  };
}
