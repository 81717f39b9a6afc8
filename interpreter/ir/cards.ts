import { LIMITS } from "../../dsl/source.ts";

/**
 * A card, as a value, is one integer:
 *
 *     bit 30    placed     it was picked out by its position, as `top of deck` is
 *     25 to 29  witness    the player who chose it by its face, or everyone
 *     12 to 24  copy       which physical card, from 1; 0 if it is only a card's name
 *     0 to 11   face       its row in its kind, from 1
 *
 * Carrying how a card was picked out, with the value, is what lets a later `move` tell each seat exactly what that
 * seat could follow at a real table. Only faces are ever compared, or observed.
 */
export const FACE: number = LIMITS.differentCards;
export const COPY_SHIFT = 12;
export const COPY = 0x1fff;
export const PHYSICAL = FACE | (COPY << COPY_SHIFT);
export const WITNESS_SHIFT = 25;
export const ALL_WITNESSES = 0x1f;
export const PLACED = 1 << 30;
/** Only in a seat's view, where no card has a witness: the face is in this pile, but may be another card's. */
export const SOMEWHERE = 1 << 29;

export function copyOf(card: number): number {
  return (card >> COPY_SHIFT) & COPY;
}

export function witnessOf(card: number): number {
  return (card >> WITNESS_SHIFT) & ALL_WITNESSES;
}

export function witnessed(card: number, witness: number): number {
  return (card & (PHYSICAL | PLACED)) | (witness << WITNESS_SHIFT);
}
