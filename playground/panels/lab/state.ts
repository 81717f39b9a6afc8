import { signal } from "@preact/signals";
import type { RuleTexts } from "../../../dsl/source.ts";
import type { KnobMenuItem, knobMenu } from "../../../workshop/lab.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { gameTab, lastGood, original, players } from "../../workspace/state.ts";
import type { StudyName, StudyOptions, StudyProgress, StudyResult, StudyTasks } from "./study.worker.ts";

type StudyState = ({ is: "running" } & StudyProgress) | { is: "failed"; reason: string };

/** One of the lab's tools. Each has a worker of its own, so that they can run side by side. */
export class Study<Name extends StudyName> {
  readonly state = signal<StudyState | undefined>(undefined);
  /** What came of the last study that ran to its end. One that is stopped, or fails, leaves it as it is. */
  readonly last = signal<{ result: StudyResult<Name>; rules: RuleTexts } | undefined>(undefined);
  private running?: AbortController;
  private readonly client = new WorkerClient<StudyTasks, StudyProgress>(
    () => new Worker(new URL("./study.worker.ts", import.meta.url), { type: "module" }),
  );

  constructor(private readonly name: Name) {
    original.subscribe(() => {
      this.stop();
      this.last.value = undefined;
    });
  }

  start(options: StudyOptions<Name>): void {
    const rules = lastGood.peek();
    if (!rules) return;
    this.stop();
    const { signal } = (this.running = new AbortController());
    const onProgress = (progress: StudyProgress): void => {
      this.state.value = { is: "running", ...progress };
    };
    onProgress({ done: 0, doing: "Reading the rules" });
    this.client.call(this.name, [rules, options] as Parameters<StudyTasks[Name]>, { signal, onProgress }).then(
      (result) => ([this.last.value, this.state.value] = [{ result, rules }, undefined]),
      (error: Error) => signal.aborted || (this.state.value = { is: "failed", reason: error.message }),
    );
  }

  stop(): void {
    this.running?.abort();
    this.state.value = undefined;
  }
}

/** What the rules on show have to vary. There are none until they have been read. */
export const menuItems = signal<readonly KnobMenuItem[]>([]);

const reader = new WorkerClient<{ knobMenu: typeof knobMenu }>(
  () => new Worker(new URL("./knob-menu.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 5, timeoutSeconds: 60 },
);

asyncEffect(
  async (signal) => {
    const rules = lastGood.value;
    if (!rules) menuItems.value = [];
    else if (gameTab.value === "lab")
      menuItems.value = await reader.call("knobMenu", [rules, players.value], { signal });
  },
  () => (menuItems.value = []),
);
