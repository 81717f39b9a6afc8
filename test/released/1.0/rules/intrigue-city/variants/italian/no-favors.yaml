language: it
texts:
  resolve_action: Esegui la carta dello spazio su quella plancia e incassa i ragni dello spazio. Nessuno ottiene Favori.
