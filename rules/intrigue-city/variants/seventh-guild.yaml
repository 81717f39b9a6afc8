name: { en: The seventh guild, it: La settima gilda }
about: The Rising Sun joins the ring between moon and steel, with its own Power cards and a Favor like steel's.
include: [scenarios/seventh-guild.rules]
sets:
  guild:
    add:
      sun: { en: Rising Sun, it: Sole nascente }
tables:
  favor:
    sun: { timing: attacking, minor: remove_white, major: remove_any }
params:
  exact_total: 42
layout:
  colours: { sun: gold }
  symbols: { sun: ☀ }
