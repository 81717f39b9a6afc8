/** For each cell of a sweep, and each candidate of a tuning. */
export const USUAL_GAMES = 2_000;
export const USUAL_TRIES = 100;
