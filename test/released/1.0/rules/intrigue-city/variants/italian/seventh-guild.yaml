language: it
texts:
  guild.sun: Sole nascente
