import type { Analysis } from "../../../dsl/load.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { Speaker } from "../../../interpreter/view.ts";
import { variantHeadingsOf } from "../../authoring/contents/variants.ts";
import { versionStamp } from "../../authoring/stamp/version-stamp.ts";
import { hasSecrets } from "../play/secrecy.ts";
import type { TableHeading } from "./protocol.ts";

/** What the lid of the box would say. */
export function tableHeadingOf(loaded: Analysis, program: Program, language: string): TableHeading {
  const { game } = program;
  const speaker = new Speaker(language, []);
  const variants = variantHeadingsOf(loaded, speaker).map(({ name }) => name);
  const [title, about] = [speaker.localised(game.name), speaker.localised(game.about)];
  return { title, about, variants, version: versionStamp(loaded), language, hasSecrets: hasSecrets(program) };
}
