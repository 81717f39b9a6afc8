import { type RuleTexts, sourcesFrom } from "../../dsl/files.ts";
import { load } from "../../dsl/load.ts";
import { summaryOf } from "../workspace/summary.ts";

self.onmessage = ({ data }: MessageEvent<RuleTexts>) => {
  const { game, diagnostics } = load(sourcesFrom(data));
  self.postMessage({ diagnostics, summary: game && summaryOf(game) });
};
