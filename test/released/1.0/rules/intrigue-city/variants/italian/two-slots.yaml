language: it
texts:
  spaces_in_play: Qualunque numero di giocatori indichino gli spazi, usate i primi {count(players) + params.extra_spaces}.
  is_free: Uno spazio è libero finché non ha sia un omino difensivo sia uno offensivo.
  instead_of_can_take: Due omini dello stesso tipo non possono stare sullo stesso spazio.
