import { LIMITS } from "../../dsl/source.ts";

/**
 * A card, as a value, is one integer:
 *
 *     27 to 31  witness    who chose it by its face: everyone, or one seat
 *     bit 26    placed     it was picked out by its position, as `top of deck` is
 *     13 to 25  copy       which physical card, from 1; 0 if it is only a card's name
 *     0 to 12   face       its row in its kind, from 1
 *
 * Carrying how a card was picked out, with the value, is what lets a later `move` tell each seat exactly what that
 * seat could follow at a real table. Only faces are ever compared, or observed.
 */
export const FACE: number = LIMITS.differentCards;
export const COPY_SHIFT = 13;
export const COPY = 0x1fff;
export const PHYSICAL = FACE | (COPY << COPY_SHIFT);
export const PLACED = 1 << 26;
export const WITNESS_SHIFT = 27;
export const WITNESS = 0x1f;
/** A witness is 0 for nobody, this, or a seat's number after `FIRST_WITNESS`. */
export const ALL_WITNESSES = 1;
export const FIRST_WITNESS = 2;
/** Only in a seat's view, where no card has a witness: the face is in this pile, but may be another card's. */
export const SOMEWHERE = 1 << 29;

export function copyOf(card: number): number {
  return (card >> COPY_SHIFT) & COPY;
}

export function witnessOf(card: number): number {
  return (card >> WITNESS_SHIFT) & WITNESS;
}

export function witnessed(card: number, witness: number): number {
  return (card & (PHYSICAL | PLACED)) | (witness << WITNESS_SHIFT);
}

/** At a large table, the last seats' numbers as witnesses reach the sign. */
export function canBeNegative(players: number): boolean {
  return witnessed(0, FIRST_WITNESS + players - 1) < 0;
}
