import { localised } from "../../dsl/check/texts.ts";
import { fileName } from "../../dsl/files.ts";
import type { CheckedGame } from "../../dsl/game.ts";
import type { Attempt } from "../../dsl/load.ts";
import { field } from "../../dsl/yaml/data.ts";
import { Speaker } from "../../interpreter/naming.ts";
import { versionStamp } from "../version-stamp.ts";
import type { Heading } from "./protocol.ts";

/** What the lid of the box would say. */
export function headingOf(loaded: Attempt, game: CheckedGame, language: string): Heading {
  const speaker = new Speaker(language, []);
  const variants = loaded.layers
    .slice(1)
    .map(({ is, start, documents: [main] }) =>
      is === "set" ? start.file.text : speaker.localised(localised(field(main, "name"), fileName(start.file.path))),
    );
  const [title, about] = [speaker.localised(game.name), speaker.localised(game.about)];
  return { title, about, variants, version: versionStamp(loaded), language };
}
