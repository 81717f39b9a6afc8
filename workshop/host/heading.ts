import type { CheckedGame } from "../../dsl/game.ts";
import type { Attempt } from "../../dsl/load.ts";
import { Speaker } from "../../interpreter/naming.ts";
import { variantsOf } from "../contents/variants.ts";
import { versionStamp } from "../version-stamp.ts";
import type { Heading } from "./protocol.ts";

/** What the lid of the box would say. */
export function headingOf(loaded: Attempt, game: CheckedGame, language: string): Heading {
  const speaker = new Speaker(language, []);
  const variants = variantsOf(loaded, speaker).map(({ name }) => name);
  const [title, about] = [speaker.localised(game.name), speaker.localised(game.about)];
  return { title, about, variants, version: versionStamp(loaded), language };
}
