/** A form of line, to be offered whole. `${1:…}` marks what to fill in, as editors' snippets do. */
export interface Form {
  /** The keyword that it is known by. */
  keyword: string;
  snippet: string;
  about: string;
}

function forms(rows: [keyword: string, snippet: string, about: string][]): Form[] {
  return rows.map(([keyword, snippet, about]) => {
    let count = 0;
    return { keyword, snippet: snippet.replace(/<([^>]+)>/g, (_, name: string) => `\${${++count}:${name}}`), about };
  });
}

export const HEADINGS = forms([
  ["rule", "rule <name>(<player>):\n\t$0", "Names some steps, which other rules can run and variants can hook."],
  ["define", "define <name> = <formula>", "Names a formula. It works something out, and changes nothing."],
  ["after", "after $0", "Adds steps that run once a rule or a choice is done."],
  ["before", "before $0", "Adds steps that run ahead of a rule or a choice."],
  ["instead of", "instead of $0", "Runs in place of a rule, a definition or a choice. `original` runs what was there."],
  ["forbid", "forbid $0", "Takes options away from a choice."],
  ["allow", "allow $0", "Adds options to a choice."],
  ["replace", "replace rule $0", "Takes the place of a rule for good, keeping its hooks."],
  ["remove", "remove rule $0", "Takes out a rule, so that calls to it do nothing."],
  ["scenario", "scenario <name>(<ann, bob>):\n\t$0", "A position, some moves, and what must follow."],
  ["bot", "bot <name>:\n\tat $0", "A way of playing, choice by choice."],
]);

export const STEPS = forms([
  ["if", "if <condition>:\n\t$0", "Takes the steps under it only when the condition holds."],
  ["else if", "else if <condition>:\n\t$0", "Another case, tested if none above it held."],
  ["else", "else:\n\t$0", "What happens if no case above it held."],
  ["for each", "for each <player> in <players>:\n\t$0", "Goes through a list as it was at the start."],
  ["at once for each", "at once for each <player>:\n\t$0", "Everyone makes the first choice before any is revealed."],
  ["while", "while <condition>:\n\t$0", "Repeats for as long as the condition holds."],
  ["repeat", "repeat <2> times:\n\t$0", "Repeats that many times. With no number, it goes on until stopped."],
  ["let", "let <name> = <value>", "Names a value until the end of the block. Nobody observes it."],
  ["chooses", "<player> chooses <card> from <options>", "Asks a player, and names what they pick."],
  ["move", "move <card> to <zone>", "Puts a card, a list of cards or a whole zone on top of a zone."],
  ["deal", "deal <1> from <deck> to <zone>", "Moves cards from the top, one by one."],
  ["shuffle", "shuffle <deck>", "Puts a zone's cards in a random order."],
  ["show", "show <card> to <player>", "Shows faces. The cards stay where they are."],
  ["add", "add <value> to <list>", "Puts a value at the end of a list."],
  ["remove", "remove <value> from <list>", "Takes a value out of a list, or a card out of play."],
  ["swap", "swap <one> with <other>", "Trades the cards of two zones, or the values of two variables."],
  ["announce", 'announce "<text>"', "Tells everyone. A formula in braces is filled in."],
  ["tell", 'tell <player> "<text>"', "Tells only a player, or a list of players."],
  ["follow", "follow $0", "Runs the first row of a table that matches."],
  ["check outcomes", "check outcomes", "Ends the game with the first outcome whose `when` holds."],
  ["end with", "end with $0", "Ends the game with an outcome. `won by` names the winners."],
  ["return", "return <value>", "Leaves the rule or definition, and gives a value."],
  ["stop", "stop", "Leaves the rule."],
  ["stop repeating", "stop repeating", "Leaves the innermost loop."],
  ["do nothing", "do nothing", "Stands where a step is needed and none is wanted."],
]);

export const SCENARIO_STEPS = forms([
  ["picks", "<ann> picks <option>", "Answers the choice that the game is waiting for."],
  ["chance gives", "chance gives <result>", "Settles the next call on chance."],
  ["expect", "expect <condition>", "The scenario fails unless this holds."],
  ["is offered", "expect <ann> is offered <options>", "The player has exactly these options."],
  ["is told", 'expect <ann> is told "<words>"', "A line of the player's log has these words."],
  ["expect outcome", "expect outcome $0", "The game has ended in this way."],
  ["clear logs", "clear logs", "Makes `is told` overlook what has happened so far."],
]);

export const BOT_STEPS = forms([
  ["at", "at $0", "Names the choice that the lines under it are about."],
  ["pick", "pick <option> when <condition>", "Keeps only this option, if it is on offer."],
  ["prefer", "prefer <formula>", "Keeps the values for which this is highest."],
  ["weigh", "weigh <option> by <2>", "Makes an option that many times as likely."],
]);
