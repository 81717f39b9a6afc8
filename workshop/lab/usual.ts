export const USUAL_TRIES = 100;
