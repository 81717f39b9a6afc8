// Finding a game on disk.

export * from "./files/locate.ts";
