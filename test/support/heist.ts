/** The thieves win if a roll of a hundred is at most `edge`, so half of the time, and else the guards do. */
export function heist({ variants = [] as string[], balance = "" } = {}) {
  return {
    variants,
    players: "3",
    yaml: `
      params: { edge: 50 }
      sets: { job: [thief, guard] }
      variables:
        die: { start: 0 }
        job: { per: player, start: if position(player) is 2 then thief else guard }
      outcomes:
        thieves: { when: die <= params.edge, winners: crew(thief) }
        guards: { when: die > params.edge, winners: crew(guard) }
      ${balance && `balance: { fair: "${balance}" }`}`,
    rules: `
      define crew(job) = every player where player.job is job
      rule play: die = roll(100)`,
  };
}

/** Rolls of 41 to 70 become an alarm. The outcome `guards` falls from 50% to 30%, and yet the guards win 60%. */
export const ALARM = `
  params: { add: { quiet: 40 } }
  outcomes:
    add:
      alarm: { before: thieves, when: die > params.quiet and die <= 70, winners: crew(guard) }`;
