import { crc32, deflateSync } from "node:zlib";
import { load } from "../../dsl/load.ts";
import { filesFrom, pointerOf } from "../../dsl/source.ts";
import { findArt } from "../../workshop/art.ts";
import { dedent } from "./games.ts";

function chunk(type: string, data: Buffer) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length, 0);
  whole.writeUInt32BE(crc32(body), whole.length - 4);
  return whole;
}

/** A PNG in one shade of grey. Past a few thousand pixels it has only its header, which is all that is asked of it. */
export function greyPng(width = 4, height = 3, shade = 128) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const rows = width * height > 10_000 ? [] : Array.from({ length: height }, () => [0, ...Array(width).fill(shade)]);
  const pixels = deflateSync(Buffer.from(rows.flat()));
  const signature = Buffer.from("89504e470d0a1a0a", "hex");
  return Buffer.concat([signature, chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", Buffer.alloc(0))]);
}

export function svg(inside = "", attributes = 'viewBox="0 0 30 20"') {
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${inside}</svg>`);
}

/** Each player is dealt one card of `cards.csv`, and plays it. */
export function cardGame(layout = "") {
  return `${dedent(`
    format: 1
    name: Gallery
    players: 2
    cards:
      card: { from: cards.csv }
    zones:
      deck: { starts_with: every card, seen_by: nobody }
      hand: { per: player, seen_by: owner }
      played: { seen_by: everyone }
    outcomes:
      done: { winners: players }
    rules: |
      rule play:
        shuffle deck
        for each player:
          deal from deck to player.hand
        for each player:
          player chooses card from player.hand, or passes
          if card is not none:
            move card to played
        end with done`)}${layout && `layout: { ${layout} }\n`}`;
}

/** Loads the game in the folder `game`, where a picture is given as its bytes, and finds its art. */
export function artAmong(files: Record<string, string | Uint8Array>, variants: string[] = []) {
  const texts = Object.entries(files).map(([path, held]) => [path, typeof held === "string" ? held : pointerOf(held)]);
  const sources = { files: filesFrom(Object.fromEntries(texts)), game: "game/game.yaml", variants };
  const loaded = load(sources);
  const { game, diagnostics } = loaded;
  if (!game) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  const art = findArt(game.hints.art, sources.files.pictures);
  const keys = game.kinds[0]!.members.map((member) => game.hints.looks.get(member)?.picture);
  /** What each card is drawn with. */
  const drawn = keys.map((key) => art.pictures.get(key!)?.path ?? (art.missing.has(key!) ? "placeholder" : undefined));
  return { loaded, game, art, drawn, messages: [...diagnostics, ...art.warnings].map(({ message }) => message) };
}
