// People at play: at one screen, on phones, and in the playtest log.

export * from "./table/host/heading.ts";
export * from "./table/host/hosted-game.ts";
export * from "./table/host/pace.ts";
export * from "./table/host/protocol.ts";
export * from "./table/host/room.ts";
export * from "./table/host/seats.ts";
export * from "./table/play/divergence.ts";
export * from "./table/play/frame.ts";
export * from "./table/play/hand-over.ts";
export * from "./table/play/record-mismatch.ts";
export * from "./table/play/save-scenario.ts";
export * from "./table/play/saved-game.ts";
export * from "./table/play/session.ts";
export * from "./table/playtests/append.ts";
export * from "./table/playtests/columns.ts";
export * from "./table/playtests/log-path.ts";
export * from "./table/playtests/notes.ts";
export * from "./table/playtests/read.ts";
export * from "./table/playtests/results.ts";
export * from "./table/scene/contrast.ts";
export * from "./table/scene/looks.ts";
export * from "./table/scene/model.ts";
export * from "./table/scene/phrases.ts";
export * from "./table/scene/scene.ts";
export * from "./table/suspicions/suspicions.ts";
export * from "./table/why/reasons.ts";
