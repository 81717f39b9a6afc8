import { Game } from "../../../interpreter/game.ts";
import { audit } from "../../../workshop/lab/audit/audit.ts";
import { benchHere, sourcesOfTexts } from "../../../workshop/lab/orders.ts";
import { sweep } from "../../../workshop/lab/sweep/sweep.ts";
import { tune } from "../../../workshop/lab/tune/tune.ts";
import { reasonFor } from "../../workers/serve.ts";
import type { StudyNews, StudyRequest } from "./protocol.ts";

function tell(news: StudyNews<unknown>): void {
  self.postMessage(news);
}

async function resultOf({ name, options, rules }: StudyRequest): Promise<unknown> {
  const bench = benchHere((done, doing) => tell({ is: "running", done, doing }));
  const lab = { game: Game.from(sourcesOfTexts(rules)), rules, bench };
  return name === "audit" ? audit(lab, options) : name === "sweep" ? sweep(lab, options) : tune(lab, options);
}

self.onmessage = ({ data }: MessageEvent<StudyRequest>) => {
  resultOf(data).then(
    (result) => tell({ is: "done", result }),
    (error: unknown) => tell({ is: "failed", reason: reasonFor(error) }),
  );
};
