import { below, NTH, oneOf, SIZE, seedLuck, type Tally } from "./luck.ts";

// Six players. A shuffled deck is a set to draw from at random. Nobody listens, so a Check is laid but not answered.
const PLAYERS = 6;
const EVERYONE = 63;
const MAX_DAYS = 30;

const KILL = 0;
const PROTECT = 1;
const CURE = 2;
const SPECIAL_CURE = 3;
const CHECK = 4;
const HIDE = 5;
const INFECT = 6;
/** Four bits for the copies of each action. */
const FULL_DECK = 0x3463448;
/** In a pile, a Protect is this plus whoever laid it. */
const GUARD = 8;

// Characters are numbered as in characters.yaml, with a number for each copy: humans, variants, infected, demons.
const MODIFIED_SOLDIER = 4;
const CORRUPT_AGENT = 7;
const UNDEAD = 8;
const SHAPESHIFTER = 9;
const INSEMINATOR = 10;
const INCUBATOR = 11;
const ABOMINATION = 12;
const NIGHTMARE = 14;
const INFERNAL_SHAPESHIFTER = 15;
const REAPER = 16;
const CHARACTERS = 17;

const setOf = (...actions: number[]): number => actions.reduce((set, action) => set | (1 << action), 0);
const [SOLDIER, MYSTIC, AGENT] = [setOf(KILL, PROTECT), setOf(CHECK), setOf(KILL, HIDE)];
const OWN_ACTIONS = [
  [SOLDIER, MYSTIC, setOf(CURE, CHECK), AGENT],
  [SOLDIER, MYSTIC, setOf(CURE, SPECIAL_CURE, CHECK), AGENT],
  [setOf(INFECT), 0, setOf(INFECT), setOf(INFECT)],
  Array<number>(5).fill(setOf(KILL)),
].flat();
const OWN_TWICE = { [MODIFIED_SOLDIER]: setOf(KILL), [INSEMINATOR]: setOf(INFECT), [REAPER]: setOf(KILL) };
const IMITATES = { [SHAPESHIFTER]: ~setOf(KILL, INFECT), [INFERNAL_SHAPESHIFTER]: ~0 };

/** By `8 * character + human card`. */
const withImitation = (own: Record<number, number>): Uint8Array =>
  Uint8Array.from({ length: 8 * CHARACTERS }, (_, at) => own[at >> 3] | (own[at & 7] & IMITATES[at >> 3]));
const CAN = withImitation(OWN_ACTIONS);
const TWICE = withImitation(OWN_TWICE);

const character = new Uint8Array(PLAYERS);
const humanCard = new Uint8Array(PLAYERS);
const keptInfected = new Uint8Array(PLAYERS);
const keptDemon = new Uint8Array(PLAYERS);
const order = new Uint8Array(PLAYERS);
/** Four bits a card, the bottom one lowest. */
const piles = new Int32Array(PLAYERS);
const pileBits = new Uint8Array(PLAYERS);
const decks = new Int32Array(2);
const INFECTED_DECK = 0;
const DEMON_DECK = 1;
const totals = new Float64Array(3);

function drawInfected(): number {
  if (decks[INFECTED_DECK] === 0) return UNDEAD;
  const card = oneOf(decks[INFECTED_DECK]);
  decks[INFECTED_DECK] ^= 1 << card;
  return UNDEAD + card;
}

function drawDemon(was: number): number {
  const deck = decks[DEMON_DECK];
  if (deck === 0) return ABOMINATION;
  const named = was === MODIFIED_SOLDIER ? REAPER : was === CORRUPT_AGENT ? INFERNAL_SHAPESHIFTER : 0;
  const card = named !== 0 && deck & (1 << (named - ABOMINATION)) ? named - ABOMINATION : oneOf(deck);
  decks[DEMON_DECK] = deck ^ (1 << card);
  return ABOMINATION + card;
}

/** Gives patient zero. */
function setUp(): number {
  decks[INFECTED_DECK] = 0b1111;
  decks[DEMON_DECK] = 0b11111;
  const patientZero = below(PLAYERS);
  let humans = 0xff;
  for (let player = 0; player < PLAYERS; player++) {
    keptInfected[player] = keptDemon[player] = 0;
    if (player === patientZero) {
      character[player] = keptInfected[player] = drawInfected();
      humanCard[player] = below(4);
    } else {
      const card = oneOf(humans);
      humans ^= 1 << card;
      character[player] = humanCard[player] = card;
    }
  }
  return patientZero;
}

function lay(player: number, action: number, target: number): void {
  piles[target] |= (action === PROTECT ? GUARD + player : action) << pileBits[target];
  pileBits[target] += 4;
}

function prepareAndPlace(living: number, count: number): void {
  for (let turn = 0; turn < count; turn++) {
    const player = NTH[(living << 4) + turn];
    const place = below(turn + 1);
    order[turn] = order[place];
    order[place] = player;
    piles[player] = pileBits[player] = 0;
  }
  let deck = FULL_DECK;
  let inDeck = 0x7f;
  for (let turn = 0; turn < count; turn++) {
    const player = order[turn];
    const who = (character[player] << 3) + humanCard[player];
    const usable = CAN[who] & inDeck;
    const pick = below(SIZE[usable] + 1);
    if (pick === SIZE[usable]) continue;
    const action = NTH[(usable << 4) + pick];
    const copies = action << 2;
    const targets = action === HIDE ? living : living ^ (1 << player);
    const target = oneOf(targets);
    lay(player, action, target);
    deck -= 1 << copies;
    if (TWICE[who] & (1 << action) && (deck >> copies) & 15) {
      const others = targets ^ (1 << target);
      const again = below(SIZE[others] + 1);
      if (again < SIZE[others]) {
        lay(player, action, NTH[(others << 4) + again]);
        deck -= 1 << copies;
      }
    }
    if (((deck >> copies) & 15) === 0) inDeck ^= 1 << action;
  }
}

/** The outcome's place in outcomes.yaml. */
function playOne(): number {
  let infected = 1 << setUp();
  let demons = 0;
  let living = EVERYONE;
  let conversions = 0;
  for (let day = 1; ; day++) {
    const count = SIZE[living];
    prepareAndPlace(living, count);
    for (let turn = 0; turn < count; turn++) {
      const player = order[turn];
      const self = 1 << player;
      let hidden = false;
      let guards = 0;
      let guardBits = 0;
      for (let pile = piles[player], left = pileBits[player]; left > 0; pile >>= 4, left -= 4) {
        const card = pile & 15;
        if (card === KILL) {
          if (guardBits === 0) {
            living &= ~self;
            break;
          }
          living &= ~(1 << (guards & 15));
          guards >>= 4;
          guardBits -= 4;
        } else if (card >= GUARD) {
          guards |= (card - GUARD) << guardBits;
          guardBits += 4;
        } else if (card === HIDE) hidden = true;
        else if (card === INFECT) {
          if (hidden) continue;
          const was = character[player];
          if (was < UNDEAD) conversions++;
          if (was < MODIFIED_SOLDIER) {
            character[player] = keptInfected[player] ||= drawInfected();
            infected |= self;
          } else if (was < UNDEAD || was === INCUBATOR) {
            character[player] = keptDemon[player] ||= drawDemon(was);
            infected &= ~self;
            demons |= self;
          } else if (was === NIGHTMARE) {
            living &= ~self;
            break;
          }
        } else if (card === SPECIAL_CURE || (card === CURE && infected & self)) {
          character[player] = humanCard[player];
          infected &= ~self;
          demons &= ~self;
        }
      }
    }
    let outcome: number;
    if (living === 0) outcome = 0;
    else if ((living & (infected | demons)) === 0) outcome = 1;
    else if ((living & ~infected) === 0) outcome = 2;
    else if ((living & ~demons) === 0) outcome = 3;
    else if (day >= MAX_DAYS) outcome = 4;
    else continue;
    totals[0] += day;
    totals[1] += SIZE[living];
    totals[2] += conversions;
    return outcome;
  }
}

export function infection2(games: number, seed: number): Tally {
  const ends = new Int32Array(5);
  totals.fill(0);
  seedLuck(seed);
  for (let game = 0; game < games; game++) ends[playOne()]++;
  const [extinction, humans, infected, demons, stalemate] = ends;
  const [days, survivors, conversions] = totals;
  return { outcomes: { extinction, humans, infected, demons, stalemate }, metrics: { days, survivors, conversions } };
}
