name: { en: Four demons, it: Quattro demoni }
about:
  en: One abomination rather than two, which agrees with the rulebook's total of 80 cards.
  it: Un solo abominio invece di due, in accordo con le 80 carte contate dal regolamento.
include: [scenarios/four-demons.rules]
cards:
  character:
    abomination: { count: 1 }
