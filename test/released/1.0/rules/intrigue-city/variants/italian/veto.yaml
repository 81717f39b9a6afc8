language: it
texts:
  instead_of_resolve_action: Se la vittima pone il veto a un attacco, non si eseguono né la carta né Favori. Lo spazio resta occupato, e i suoi ragni contano.
  vetoes: Puoi scartare un Favore maggiore per annullare un attacco contro di te, appena è stato scelto lo spazio.
  vetoes.guild: Scarti un Favore maggiore per annullare {action}?
  vetoes.guild.pass: Passa
  vetoes.vetoed: "{player} pone il veto su {action}."
