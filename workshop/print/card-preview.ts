import { analyse, load } from "../../dsl/load.ts";
import { RulesError, type Sources } from "../../dsl/source.ts";
import { findArt } from "../art/find-art.ts";
import { page } from "../format/html.ts";
import { cardOf } from "./kit/kit.ts";
import { PaperFaces } from "./kit/paper-faces.ts";
import { typeset } from "./pages/card.ts";
import { CARD_STYLES } from "./pages/card-styles.ts";
import { Gallery } from "./pages/gallery.ts";
import { pictureAddress, withPictures } from "./pages/page-pictures.ts";
import { BASE_STYLES, type PageContext } from "./pages/paper.ts";
import { Edition } from "./text/edition.ts";

const STYLES = `${BASE_STYLES}${CARD_STYLES}
body { --bleed: 0mm; align-items: start; display: flex; flex-wrap: wrap; gap: 3mm; justify-content: center; padding: 3mm; zoom: 0.7; }
.card { border-radius: 3.5mm; box-shadow: 0 1px 4px #0004; flex: none; }
.credit { flex-basis: 100%; text-align: center; }`;

/**
 * A page of the first few different cards as they will be printed, taken from each kind in turn. It holds the pictures
 * whose bytes the sources have. Throws a RulesError if the rules have errors.
 */
export function cardPreview(sources: Sources, { most = 12, language = "en" } = {}): string {
  const loaded = analyse(sources);
  const { game } = loaded;
  if (!game) throw new RulesError(load(sources).diagnostics);
  const edition = new Edition(loaded, game, language, [game.players.max]);
  const [faces, gallery] = [
    new PaperFaces(edition),
    new Gallery(findArt(game.hints.art, sources.files.pictures), edition.words.iconCredit),
  ];
  const name = edition.speaker.localised(game.name);
  const context: PageContext = { game: name, stamp: "", language, words: edition.words, paper: "a4", gallery };
  const fronts = game.kinds
    .filter(({ is }) => is === "cards")
    .flatMap(({ members }) => members.filter((member) => edition.isInBox(member)).map((member, at) => ({ member, at })))
    .sort((one, other) => one.at - other.at)
    .slice(0, most)
    .map(({ member }) => typeset(cardOf(edition, faces, member, 1), context).markup.front);
  const shown = gallery.illustrated(page(name, language, STYLES, gallery.credited(fronts)));
  const addresses = shown.pictures.map(
    ({ path }) => [path, pictureAddress(sources.files.pictures?.bytes(path))] as const,
  );
  return withPictures(shown, new Map(addresses));
}
