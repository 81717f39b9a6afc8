import { below, NTH, oneOf, SIZE, seedLuck, type Tally } from "./luck.ts";

// Four players. Guilds, colours of cube, spaces and seats are bits of sets. A cube's value is its colour plus one.
const PLAYERS = 4;
const ALL_GUILDS = 63;
const NO_GUILD = 6;
const SPIDERS = Uint8Array.of(1, 2, 3, 1, 2, 3, 2, 4, 4);
const ADD = 0;
const REMOVE = 1;
const MOVE = 2;

/** Interaction, colours, guilds, distances (as bits from 1) and steps: actions.yaml, then favors.yaml. */
const CARDS = [
  [ADD, 3, 63, 0, 1],
  [REMOVE, 3, 63, 0, 1],
  [MOVE, 7, 63, 1, 2],
  [MOVE, 7, 63, 2, 1],
  [MOVE, 7, 63, 4, 2],
  [ADD, 7, 21, 0, 1],
  [ADD, 7, 42, 0, 1],
  [REMOVE, 7, 21, 0, 1],
  [REMOVE, 7, 42, 0, 1],
  [ADD, 1, 63, 0, 2],
  [REMOVE, 1, 63, 0, 2],
  [MOVE, 7, 63, 7, 1],
  [MOVE, 7, 63, 2, 2],
  [MOVE, 3, 63, 3, 2],
  [MOVE, 1, 63, 7, 3],
  [REMOVE, 1, 63, 0, 1],
  [REMOVE, 7, 63, 0, 1],
  [ADD, 1, 63, 0, 1],
  [ADD, 7, 63, 0, 1],
  [MOVE, 1, 63, 1, 1],
  [MOVE, 3, 63, 1, 1],
  [MOVE, 7, 63, 1, 1],
  [MOVE, 7, 63, 7, 1],
];
const BASIC_CARDS = 5;
const INTERACTION = Uint8Array.from(CARDS, (card) => card[0]);
const STEPS = Uint8Array.from(CARDS, (card) => card[4]);
/** A byte for each colour that the card lists, with a bit for every guild. */
const COLOURS = Int32Array.from(CARDS, ([, set]) => 63 * ((set & 1) | ((set & 2) << 7) | ((set & 4) << 14)));
/** By `8 * card + guild`: where a move from that guild may go, and where a step may start if that guild is spared. */
const DESTINATIONS = new Uint8Array(8 * CARDS.length);
const STARTS = new Uint8Array(8 * CARDS.length);
for (const [card, [interaction, , guilds, distances]] of CARDS.entries())
  for (let from = 0; from < 6; from++) {
    for (let gap = 1; gap < 6; gap++)
      if (distances & (1 << (Math.min(gap, 6 - gap) - 1))) DESTINATIONS[8 * card + from] |= 1 << ((from + gap) % 6);
    for (let spared = 0; spared <= NO_GUILD; spared++)
      if (interaction !== MOVE || DESTINATIONS[8 * card + from] & ~(1 << spared))
        STARTS[8 * card + spared] |= guilds & (1 << from) & ~(1 << spared);
  }

const ATTACKING = 0b110001;
const ATTACKED = 0b001010;
const DEFENDING = 0b000100;
/** By `2 * guild + side`, the card that a Favor performs; -1 for the action's own. */
const ABILITY = Int8Array.of(15, 16, 17, 18, -1, -1, 20, 22, 19, 21, -1, -1);

/** By `32 * player + 4 * guild + colour`; the fourth place of a guild is its influence. */
const cubes = new Uint8Array(32 * PLAYERS);
const ofColour = new Uint8Array(4 * PLAYERS);
const supply = new Uint8Array(3);
/** By `4 * player + interaction`: a byte for each colour, with the guilds at which such a step could use it. */
const usable = new Int32Array(4 * PLAYERS);
const balanced = new Uint8Array(PLAYERS);
const favors = new Uint8Array(PLAYERS);
const majors = new Uint8Array(PLAYERS);
/** 256 times the intrigue, less the time of arrival, so that the lowest acts next. */
const track = new Int32Array(PLAYERS);
const taken = new Uint8Array(8 * PLAYERS);
const powerDecks = new Uint8Array(12 * PLAYERS);
const power = new Uint8Array(6);
const spaces = new Uint8Array(15);
const order = new Uint8Array(PLAYERS);
const variety = new Uint8Array(PLAYERS);
const ranks = new Int32Array(PLAYERS);
const wins = new Int32Array(PLAYERS);
const totals = new Float64Array(4);
const EQUILIBRIA = 0;
const FAVORS_PLAYED = 1;
const INTRIGUE = 2;
const POINTS = 3;

function changeCubes(board: number, guild: number, colour: number, change: number): void {
  const at = (board << 5) + (guild << 2);
  const bit = 1 << ((colour << 3) + guild);
  if ((cubes[at + colour] += change) === 0) usable[(board << 2) + MOVE] &= ~bit;
  else usable[(board << 2) + MOVE] |= bit;
  if ((cubes[at + 3] += change * (colour + 1)) === 6) balanced[board] |= 1 << guild;
  else balanced[board] &= ~(1 << guild);
}

function fromSupply(board: number, guild: number, colour: number, change: number): void {
  changeCubes(board, guild, colour, change);
  ofColour[(board << 2) + colour] += change;
  const wasEmpty = supply[colour] === 0;
  if ((supply[colour] -= change) === 0 || wasEmpty)
    for (let player = 0; player < PLAYERS; player++) usable[(player << 2) + ADD] ^= 63 << (colour << 3);
}

function noteRemovable(board: number): void {
  const at = board << 2;
  const spare =
    (ofColour[at] > 1 ? 63 : 0) | (ofColour[at + 1] > 1 ? 63 << 8 : 0) | (ofColour[at + 2] > 1 ? 63 << 16 : 0);
  usable[at + REMOVE] = usable[at + MOVE] & spare;
}

function startsOf(card: number, board: number, spared: number): number {
  const where = usable[(board << 2) + INTERACTION[card]] & COLOURS[card];
  return (where | (where >> 8) | (where >> 16)) & STARTS[(card << 3) + spared];
}

/** Gives the guilds touched, or -1 if the board has come into perfect balance. */
function perform(card: number, board: number, spared: number): number {
  const interaction = INTERACTION[card];
  let touched = 0;
  for (let step = 0; step < STEPS[card]; step++) {
    const starts = startsOf(card, board, spared);
    if (step > 0 && (starts === 0 || below(2) === 1)) break;
    const guild = oneOf(starts);
    const here = (usable[(board << 2) + interaction] & COLOURS[card]) >> guild;
    const colour = oneOf((here & 1) | ((here >> 7) & 2) | ((here >> 14) & 4));
    touched |= 1 << guild;
    if (interaction === MOVE) {
      const destination = oneOf(DESTINATIONS[(card << 3) + guild] & ~(1 << spared));
      changeCubes(board, guild, colour, -1);
      changeCubes(board, destination, colour, 1);
      touched |= 1 << destination;
    } else fromSupply(board, guild, colour, interaction === ADD ? 1 : -1);
    noteRemovable(board);
    if (balanced[board] === ALL_GUILDS) return -1;
  }
  return touched;
}

function abilityOf(player: number, guild: number, card: number): number {
  const side = (majors[player] >> guild) & 1;
  const ability = ABILITY[(guild << 1) + side];
  return ability >= 0 ? ability : side === 1 || card < BASIC_CARDS ? card : -1;
}

/** Says whether it ended the game. */
function offerFavor(player: number, timing: number, card: number, board: number): boolean {
  let playable = 0;
  for (let held = favors[player] & timing; held !== 0; held &= held - 1) {
    const guild = NTH[held << 4];
    const ability = abilityOf(player, guild, card);
    if (ability >= 0 && startsOf(ability, board, guild) !== 0) playable |= 1 << guild;
  }
  if (playable === 0) return false;
  const pick = below(SIZE[playable] + 1);
  if (pick === SIZE[playable]) return false;
  const guild = NTH[(playable << 4) + pick];
  const ability = abilityOf(player, guild, card);
  favors[player] ^= 1 << guild;
  majors[player] &= ~(1 << guild);
  totals[FAVORS_PLAYED]++;
  return perform(ability, board, guild) < 0;
}

/** Brings a random one of the items from `at` up to `end` to `at`. */
function drawTo(items: Uint8Array, at: number, end: number): void {
  const from = at + below(end - at);
  const item = items[from];
  items[from] = items[at];
  items[at] = item;
}

function setUp(): void {
  for (let card = 0; card < 15; card++) spaces[card] = card;
  for (let space = BASIC_CARDS; space < 9; space++) drawTo(spaces, space, 15);
  for (let space = 0; space < 8; space++) drawTo(spaces, space, 9);
  cubes.fill(0);
  taken.fill(0);
  ofColour.fill(0);
  power.fill(1);
  supply[0] = supply[1] = 33;
  supply[2] = 30;
  for (let player = 0; player < PLAYERS; player++) {
    order[player] = player;
    balanced[player] = favors[player] = majors[player] = usable[(player << 2) + MOVE] = 0;
    usable[(player << 2) + ADD] = 0x3f3f3f;
    for (let card = 0; card < 12; card++) powerDecks[12 * player + card] = card;
  }
  for (let place = 0; place < PLAYERS; place++) {
    drawTo(order, place, PLAYERS);
    const player = order[place];
    track[player] = place - PLAYERS;
    for (let group = 0, empty = ALL_GUILDS; group < 3; group++) {
      const guild = oneOf(empty);
      empty ^= 1 << guild;
      for (let colour = 0; colour < 3; colour++) fromSupply(player, guild, colour, colour === 2 ? 1 : 2);
    }
    noteRemovable(player);
  }
}

function canActOn(board: number, free: number): boolean {
  for (let left = free; left !== 0; left &= left - 1)
    if (startsOf(spaces[NTH[left << 4]], board, NO_GUILD) !== 0) return true;
  return false;
}

/** Says whether the game goes on. */
function playRound(round: number): boolean {
  let free = 511;
  let defensive = 15;
  let offensive = 15;
  for (let time = PLAYERS + 8 * round + 1; (defensive | offensive) !== 0; ) {
    let player = -1;
    for (let waiting = defensive | offensive; waiting !== 0; waiting &= waiting - 1)
      if (player < 0 || track[NTH[waiting << 4]] < track[player]) player = NTH[waiting << 4];
    const self = 1 << player;
    let boards = (defensive & self) | (offensive & self ? 15 ^ self : 0);
    for (let left = boards; left !== 0; left &= left - 1) if (!canActOn(NTH[left << 4], free)) boards ^= left & -left;
    if (boards === 0) {
      defensive &= ~self;
      offensive &= ~self;
      continue;
    }
    const board = oneOf(boards);
    let open = free;
    for (let left = free; left !== 0; left &= left - 1)
      if (startsOf(spaces[NTH[left << 4]], board, NO_GUILD) === 0) open ^= left & -left;
    const space = oneOf(open);
    const card = spaces[space];
    const before = balanced[board];
    free ^= 1 << space;
    const touched = perform(card, board, NO_GUILD);
    if (touched < 0) return false;
    track[player] = (((track[player] + 255) >> 8) + SPIDERS[space]) * 256 - time++;
    if (board === player) {
      defensive ^= self;
      const favor = 1 << oneOf(touched);
      favors[player] |= favor;
      majors[player] |= favor & balanced[player] & ~before;
      if (offerFavor(player, DEFENDING, card, board)) return false;
    } else {
      offensive ^= self;
      if (offerFavor(player, ATTACKING, card, board) || offerFavor(board, ATTACKED, card, board)) return false;
    }
  }
  for (let player = 0; player < PLAYERS; player++)
    for (let left = balanced[player]; left !== 0; left &= left - 1) taken[(player << 3) + NTH[left << 4]]++;
  return true;
}

/** Power is only read at the end, so when a card is revealed makes no difference. */
function changeEra(era: number): void {
  for (let player = 0; player < PLAYERS; player++) {
    const hand = 12 * player + 3 * era;
    for (let card = hand; card < hand + 3; card++) drawTo(powerDecks, card, 12 * player + 12);
    const kept = powerDecks[hand + below(3)];
    power[kept >> 1] = Math.min(10, power[kept >> 1] + 1 + (kept & 1));
  }
}

function score(): void {
  let chief = 0;
  let mostVaried = 0;
  for (let player = 0; player < PLAYERS; player++) {
    if (track[player] > track[chief]) chief = player;
    variety[player] = 0;
    for (let guild = 0; guild < 6; guild++) if (taken[(player << 3) + guild] > 0) variety[player]++;
    mostVaried = Math.max(mostVaried, variety[player]);
  }
  let best = 0;
  for (let player = 0; player < PLAYERS; player++) {
    let points = (player === chief ? 3 : 0) + SIZE[majors[player]] + (variety[player] === mostVaried ? 5 : 0);
    let influence = 0;
    let cards = 0;
    for (let guild = 0; guild < 6; guild++) {
      influence += cubes[(player << 5) + (guild << 2) + 3];
      cards += taken[(player << 3) + guild];
      points += taken[(player << 3) + guild] * power[guild];
    }
    if (influence === 36) points += 5;
    totals[POINTS] += points;
    ranks[player] = (points << 16) + (cards << 8) + variety[player];
    best = Math.max(best, ranks[player]);
  }
  for (let player = 0; player < PLAYERS; player++) if (ranks[player] === best) wins[player]++;
}

/** Says whether it went to points. */
function playOne(): boolean {
  setUp();
  let goesOn = true;
  for (let era = 0; goesOn && era < 4; era++) {
    goesOn = playRound(2 * era) && playRound(2 * era + 1);
    if (goesOn) changeEra(era);
  }
  if (goesOn) score();
  for (let player = 0; player < PLAYERS; player++) {
    if (!goesOn && balanced[player] === ALL_GUILDS) wins[player]++;
    totals[INTRIGUE] += (track[player] + 255) >> 8;
    for (let guild = 0; guild < 6; guild++) totals[EQUILIBRIA] += taken[(player << 3) + guild];
  }
  return goesOn;
}

export function intrigueCity(games: number, seed: number): Tally {
  totals.fill(0);
  wins.fill(0);
  seedLuck(seed);
  let onPoints = 0;
  for (let game = 0; game < games; game++) if (playOne()) onPoints++;
  const [equilibria, favors_played, intrigue, points] = totals;
  return {
    outcomes: { perfect_balance: games - onPoints, points: onPoints },
    metrics: { equilibria, favors_played, intrigue, points },
    seats: [...wins],
  };
}
