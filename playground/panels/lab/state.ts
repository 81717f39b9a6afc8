import { batch, signal } from "@preact/signals";
import type { RuleTexts } from "../../../dsl/source.ts";
import type { KnobMenuItem, knobMenu, targetMenu } from "../../../workshop/lab.ts";
import { asyncEffect } from "../../workers/async-effect.ts";
import { WorkerClient } from "../../workers/worker-client.ts";
import { gameTab, lastGood, original, players } from "../../workspace/state.ts";
import type { StudyName, StudyOptions, StudyProgress, StudyResult, StudyTasks } from "./study.worker.ts";

type StudyState = ({ is: "running" } & StudyProgress) | { is: "failed"; reason: string };

/** One of the lab's tools. Each has a worker of its own, so that they can run side by side. */
export class Study<Name extends StudyName> {
  readonly state = signal<StudyState | undefined>(undefined);
  /** What came of the last study that ran to its end. One that fails or is stopped, with no `part`, leaves it. */
  readonly last = signal<{ result: StudyResult<Name>; rules: RuleTexts } | undefined>(undefined);
  /** What the running study has come to so far, if it says. */
  readonly part = signal<{ result: StudyResult<Name>; rules: RuleTexts } | undefined>(undefined);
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
    const onProgress = ({ part, ...progress }: StudyProgress): void => {
      if (part) this.part.value = { result: part as StudyResult<Name>, rules };
      this.state.value = { is: "running", ...progress };
    };
    onProgress({ done: 0, doing: "Reading the rules" });
    this.client.call(this.name, [rules, options] as Parameters<StudyTasks[Name]>, { signal, onProgress }).then(
      (result) => this.end({ result, rules }),
      (error: Error) => signal.aborted || this.end(this.part.peek(), { is: "failed", reason: error.message }),
    );
  }

  stop(): void {
    this.running?.abort();
    this.end(this.part.peek());
  }

  private end(outcome: typeof this.last.value, state?: StudyState): void {
    batch(() => {
      if (outcome) this.last.value = outcome;
      [this.part.value, this.state.value] = [undefined, state];
    });
  }
}

/** What the rules on show have to vary. There are none until they have been read. */
export const menuItems = signal<readonly KnobMenuItem[]>([]);

export const targets = signal<readonly string[]>([]);

const reader = new WorkerClient<{ knobMenu: typeof knobMenu; targetMenu: typeof targetMenu }>(
  () => new Worker(new URL("./knob-menu.worker.ts", import.meta.url), { type: "module" }),
  { graceSeconds: 5, timeoutSeconds: 60 },
);

asyncEffect(
  async (signal) => {
    const rules = lastGood.value;
    if (!rules) menuItems.value = [];
    if (!rules || gameTab.value !== "lab") return;
    const count = players.value;
    menuItems.value = await reader.call("knobMenu", [rules, count], { signal });
    targets.value = await reader.call("targetMenu", [rules, count], { signal });
  },
  () => (menuItems.value = []),
);
