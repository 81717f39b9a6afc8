name: { en: The seventh guild, it: La settima gilda }
about:
  en: The Rising Sun joins the ring between moon and steel, with its own Power cards and a Favor like steel's.
  it: Il Sole nascente entra nell'anello tra la luna e l'acciaio, con le sue carte Potere e un Favore come quello dell'acciaio.
include: [italian/seventh-guild.yaml, scenarios/seventh-guild.rules]
sets:
  guild: { add: { sun: Rising Sun } }
tables:
  favor:
    sun: { timing: attacking, minor: remove_white, major: remove_any }
params:
  exact_total: 42
layout:
  colours: { sun: gold }
  symbols: { sun: ☀ }
