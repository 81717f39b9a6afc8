import { RulesError, UsageError } from "../../dsl/diagnostic.ts";
import { type RuleTexts, sourcesFrom } from "../../dsl/files.ts";
import { Game } from "../../interpreter/game.ts";
import { frameOf } from "../../workshop/play/frame.ts";
import { saveScenario } from "../../workshop/play/save-scenario.ts";
import { Session } from "../../workshop/play/session.ts";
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

/** What the worker holds: the visitor's own game, and a recording that may be shown over it. */
export class Sessions {
  private own?: Loaded;
  private watched?: Loaded;
  private language = "en";

  answer({ request, options }: Message): Reply {
    let reply: Reply;
    try {
      reply = this.carryOut(request) ?? {};
    } catch (error) {
      reply = { problem: problemOf(error) };
    }
    const { session } = this.watched ?? this.own ?? {};
    return { ...reply, frame: session && frameOf(session, options), saved: this.own?.session.saved };
  }

  thinkAhead(): void {
    if (!this.watched) this.own?.session.thinkAhead();
  }

  private edit({ rules, language, players }: Request & { is: "edit" }): void {
    if (!this.own) return;
    const { session } = this.own;
    const isSame = JSON.stringify(rules) === JSON.stringify(this.own.rules);
    const game = isSame ? session.game : Game.from(sourcesFrom(rules));
    const { record, ...rest } = session.saved;
    if (players === record.players) {
      session.edit(game, { language });
    } else {
      // The game of another size cannot go on, but is kept for when that size is back.
      const saved = { ...rest, at: 0, record: { ...record, players, steps: [] } };
      this.own.session = new Session(game, { language }, saved, session.eyes);
      this.own.session.setAside(record);
    }
    if (language !== this.language) this.watched?.session.edit(this.watched.session.game, { language });
    [this.own.rules, this.language] = [rules, language];
  }

  private watch({ watched }: Request & { is: "watch" }): void {
    this.watched = undefined;
    if (!watched) return;
    const { rules, record } = watched;
    const saved = { record, at: 0, seats: [], asides: [] };
    const session = new Session(Game.from(sourcesFrom(rules)), { language: this.language }, saved, "all-seeing", true);
    // A game that is shown for the fault that it ends in opens there.
    if (session.line.fault) session.seek(Infinity);
    this.watched = { rules, session };
  }

  private carryOut(request: Request): Reply | void {
    if (request.is === "open") {
      const { rules, language, saved, eyes } = request;
      [this.own, this.watched, this.language] = [undefined, undefined, language];
      this.own = { rules, session: new Session(Game.from(sourcesFrom(rules)), { language }, saved, eyes) };
      return;
    }
    if (request.is === "edit") return this.edit(request);
    if (request.is === "watch") return this.watch(request);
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
        return session.arrange(request);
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
          scenario: saveScenario(rules, session.game, session.line.match.copy(session.shown), request.houseRule),
        };
      case "record":
        return { record: session.recordUpTo(session.latest) };
      case "redraw":
        return;
    }
  }
}
