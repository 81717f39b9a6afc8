import { effect, signal } from "@preact/signals";
import type { RuleTexts } from "../../../dsl/source/files.ts";
import type { KnobOffer, offersOf } from "../../../workshop/lab/knob-menu.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { gameTab, lastGood, original, players } from "../../workspace/state.ts";
import type { Studies, StudyName, StudyNews } from "./protocol.ts";

/** One of the lab's tools. Each run has a worker of its own, so stopping it is ending that worker. */
export class Study<Name extends StudyName> {
  readonly state = signal<(StudyNews<Studies[Name]["result"]> & { rules: RuleTexts }) | undefined>(undefined);
  private worker?: Worker;

  constructor(private readonly name: Name) {
    original.subscribe(() => this.stop());
  }

  start(options: Studies[Name]["options"]): void {
    const rules = lastGood.peek();
    if (!rules) return;
    this.stop();
    const worker = (this.worker = new Worker(new URL("./study.worker.ts", import.meta.url), { type: "module" }));
    const hear = (news: StudyNews<Studies[Name]["result"]>): void => {
      if (worker !== this.worker) return;
      if (news.is !== "running") worker.terminate();
      this.state.value = { ...news, rules };
    };
    worker.onmessage = ({ data }: MessageEvent<StudyNews<Studies[Name]["result"]>>) => hear(data);
    worker.onerror = () => hear({ is: "failed", reason: "its code could not be fetched or run" });
    hear({ is: "running", done: 0, doing: "Reading the rules" });
    worker.postMessage({ name: this.name, options, rules });
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.state.value = undefined;
  }
}

/** What the rules on show have to vary. There are none until they have been read. */
export const offers = signal<readonly KnobOffer[]>([]);

const reader = new WorkerClient<{ offersOf: typeof offersOf }>(
  () => new Worker(new URL("./offers.worker.ts", import.meta.url), { type: "module" }),
  { outdated: 5_000, utmost: 60_000 },
);

effect(() => {
  const rules = lastGood.value;
  if (!rules) offers.value = [];
  if (!rules || gameTab.value !== "lab") return;
  const show = (found: KnobOffer[] | undefined): void => {
    if (found && rules === lastGood.peek()) offers.value = found;
  };
  reader.ask("offersOf", [rules, players.value]).then(show, () => show([]));
});
