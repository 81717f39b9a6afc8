import { type Bot, learnerFor, type Policy, tableBot, usualBot } from "../../../workshop/bots.ts";
import { botPhrasesIn, PERSON } from "../../../workshop/table.ts";
import { withProgress } from "../../terminal/output.ts";
import { type TableTraining, trainForTable } from "../../threads/table-training.ts";
import type { PlaySeating } from "./seating.ts";

type Table = Omit<TableTraining, "bot"> & { language?: string };

/** The bot in each seat, once those that have to learn have done so. Undefined where a person sits. */
export async function trainedBots(table: Table, ids: readonly string[]): Promise<(Bot | undefined)[]> {
  const policies = new Map<string | undefined, Policy>();
  for (const bot of ids) {
    const learner = bot === PERSON ? undefined : learnerFor(table.game, bot);
    if (learner === undefined || policies.has(learner)) continue;
    const policy = await withProgress((show) =>
      trainForTable(
        { ...table, bot },
        { onProgress: (done) => show(done, botPhrasesIn(table.language).learning([bot])) },
      ),
    );
    policies.set(learner, policy);
  }
  return ids.map((id) =>
    id === PERSON ? undefined : tableBot(table.game, id, policies.get(learnerFor(table.game, id))),
  );
}

/** The usual bot, which learns in the background while random ones have its seats. */
export class UsualBot {
  /** Settles once it is known whether anyone has to stand in: not if the bot was in the cache. */
  readonly started: Promise<void>;
  private readonly controller = new AbortController();
  private readonly id: string;
  private outcome?: { policy: Policy } | { error: Error };
  private isSeated = false;

  constructor(
    private readonly table: Table,
    private readonly seating: PlaySeating,
  ) {
    this.id = usualBot(table.game);
    this.started = new Promise((onProgress) => {
      void trainForTable({ ...table, bot: this.id }, { signal: this.controller.signal, onProgress: () => onProgress() })
        .then(
          (policy) => (this.outcome = { policy }),
          (error: Error) => (this.outcome = { error }),
        )
        .finally(onProgress);
    });
  }

  /** Who plays as the game starts. */
  welcome(): string {
    const words = botPhrasesIn(this.table.language);
    if (!this.outcome) return words.standingIn([this.id]);
    const news = this.takeOver();
    return "policy" in this.outcome ? words.playing([this.id]) : (news ?? "");
  }

  /** Takes its seats if it has just become ready, and gives what there is to say of that. */
  takeOver(): string | undefined {
    const { outcome, seating, id } = this;
    const words = botPhrasesIn(this.table.language);
    if (!outcome || this.isSeated) return undefined;
    this.isSeated = true;
    if ("error" in outcome) return words.failed([id], outcome.error.message);
    for (const [seat, was] of seating.ids.entries())
      if (was !== PERSON) [seating.ids[seat], seating.bots[seat]] = [id, tableBot(this.table.game, id, outcome.policy)];
    return words.tookOver([id]);
  }

  stop(): void {
    this.controller.abort();
  }
}
