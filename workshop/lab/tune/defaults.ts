export const DEFAULT_TRIES = 100;
