name: { en: Random demons, it: Demoni a caso }
about:
  en: No human card names its demon, so every demon is drawn at random.
  it: Nessuna carta umana indica il proprio demone, quindi ogni demone si pesca a caso.
include: [scenarios/random-demons.rules]
cards:
  character:
    modified_soldier: { becomes: none }
    corrupt_agent: { becomes: none }
texts:
  draw_demon: ""
