import { field, localised } from "../../../dsl/data.ts";
import type { Analysis } from "../../../dsl/load.ts";
import { fileName } from "../../../dsl/source.ts";
import type { Speaker } from "../../../interpreter/view.ts";

/** What is laid over a game, in order and as players are told of it. A `--set` goes by its own text. */
export function variantHeadingsOf({ layers }: Analysis, speaker: Speaker): { name: string; about: string }[] {
  return layers.slice(1).map(({ is, start, documents: [main] }) => {
    const text = (key: string, otherwise?: string): string => speaker.localised(localised(field(main, key), otherwise));
    return is === "set"
      ? { name: start.file.text, about: "" }
      : { name: text("name", fileName(start.file.path)), about: text("about") };
  });
}
