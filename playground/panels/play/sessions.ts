import { RulesError, type RuleTexts, sourcesFrom, UsageError } from "../../../dsl/source.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import { stampedGameFrom } from "../../../workshop/authoring.ts";
import { frameOf, Session, saveScenario } from "../../../workshop/table.ts";
import type { Message, Problem, Reply, Request } from "./protocol.ts";

interface Loaded {
  rules: RuleTexts;
  session: Session;
}

function problemOf(error: unknown): Problem {
  if (error instanceof UsageError) return { message: error.message };
  const at = error instanceof RulesError ? error.diagnostics.find(({ severity }) => severity === "error") : undefined;
  if (at) return { message: at.message, at };
  throw error;
}

function dealtAfresh(record: GameRecord, seed: number): GameRecord {
  return { ...record, seed, index: 0, steps: [] };
}

/** What the worker holds: the visitor's own game, and a recording that may be shown over it. */
export class Sessions {
  private own?: Loaded;
  private watched?: Loaded;
  private language = "en";

  answer({ request, options, spareSeed }: Message): Reply {
    let reply: Reply;
    try {
      reply = this.carryOut(request, spareSeed) ?? {};
    } catch (error) {
      reply = { problem: problemOf(error) };
    }
    const { session } = this.watched ?? this.own ?? {};
    return { ...reply, frame: session && frameOf(session, options), saved: this.own?.session.saved };
  }

  thinkAhead(): void {
    if (!this.watched) this.own?.session.thinkAhead();
  }

  private edit({ rules, language, players }: Request & { is: "edit" }, spareSeed: number): void {
    if (!this.own) return;
    const { session } = this.own;
    const isSame = JSON.stringify(rules) === JSON.stringify(this.own.rules);
    const game = isSame ? session.game : stampedGameFrom(sourcesFrom(rules));
    const { record, ...rest } = session.saved;
    if (players === record.players) {
      session.edit(game, { language });
    } else {
      // The game of another size cannot go on, but is kept for when that size is back.
      // The same luck would deal much the same cards, which have been seen.
      const saved = { ...rest, at: 0, record: { ...dealtAfresh(record, spareSeed), players } };
      this.own.session = new Session(game, { language }, saved, session.viewpoint);
      this.own.session.setAside(record);
    }
    if (language !== this.language) this.watched?.session.edit(this.watched.session.game, { language });
    [this.own.rules, this.language] = [rules, language];
  }

  private watch({ watched }: Request & { is: "watch" }): void {
    this.watched = undefined;
    if (!watched) return;
    const { rules, record } = watched;
    if (this.own?.session.isGivenAwayBy(record))
      throw new UsageError(
        "That game has the very deal that you are playing, and would give it away. To watch it, start a new game first, or see yours as all-seeing",
      );
    const saved = { record, at: 0, seats: [], asides: [] };
    const session = new Session(
      stampedGameFrom(sourcesFrom(rules)),
      { language: this.language },
      saved,
      "all-seeing",
      true,
    );
    // A game that is shown for the fault that it ends in opens there.
    if (session.timeline.fault) session.seek(Infinity);
    this.watched = { rules, session };
  }

  private learn({ players, policy }: Request & { is: "learn" }): void {
    if (players === this.own?.session.timeline.match.players) this.own.session.learn(policy);
  }

  private arrange(session: Session, request: Request & { is: "arrange" }, spareSeed: number): Reply {
    const spoilt = request.seats && session.wouldSpoilDeal(request.seats) ? session.saved.record : undefined;
    // Any one seat's view would show the new deal to everyone as well.
    session.arrange(spoilt ? { ...request, viewpoint: "players" } : request);
    if (spoilt) session.open(dealtAfresh(spoilt, spareSeed));
    return { spoilt };
  }

  private carryOut(request: Request, spareSeed: number): Reply | void {
    if (request.is === "open") {
      const { rules, language, saved, viewpoint } = request;
      [this.own, this.watched, this.language] = [undefined, undefined, language];
      this.own = { rules, session: new Session(stampedGameFrom(sourcesFrom(rules)), { language }, saved, viewpoint) };
      return;
    }
    if (request.is === "edit") return this.edit(request, spareSeed);
    if (request.is === "watch") return this.watch(request);
    if (request.is === "learn") return this.learn(request);
    if (request.is === "deal") {
      this.own?.session.open(request.record);
      if (request.seats) this.own?.session.arrange({ seats: request.seats });
      return;
    }
    const loaded = this.watched ?? this.own;
    if (!loaded) return;
    const { session, rules } = loaded;
    switch (request.is) {
      case "arrange":
        return this.arrange(session, request, spareSeed);
      case "seek":
        return session.seek(request.moment);
      case "step":
        for (let count = 0; count < request.moments; count++) session.step();
        return;
      case "choose":
        if (frameOf(session).shown?.moment === request.moment) session.choose(request.seat, request.option);
        return;
      case "go on":
        return session.goOn(request.from);
      case "branch":
        return session.branch();
      case "dismiss":
        session.replay = undefined;
        return;
      case "scenario":
        return {
          scenario: saveScenario(rules, session.game, session.timeline.match.copy(session.shown), request.houseRule),
        };
      case "record":
        return { record: session.recordUpTo(session.latest) };
      case "redraw":
        return;
    }
  }
}
