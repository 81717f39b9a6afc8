// Finding a game on disk, and keeping what bots have learnt of it.

export * from "./files/locate.ts";
export * from "./files/training-cache.ts";
