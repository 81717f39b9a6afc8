language: it
texts:
  hold_vote: I vivi, tutti insieme, indicano un altro o si astengono. Chi è indicato da più della metà muore.
  hold_vote.suspect: Chi deve morire?
  hold_vote.suspect.abstain: Astensione
  hold_vote.ballot: "{player} vota per {suspect}."
  hold_vote.verdict: Il voto condanna {condemned}.
