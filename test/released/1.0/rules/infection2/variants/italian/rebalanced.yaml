language: it
texts:
  variable.wounded: ferito
  instead_of_attack: Il primo Uccidere che leggi da infetto ti ferisce soltanto, e nessun difensore lo para. Succede una sola volta a partita.
  instead_of_attack.wound: Sei ferito, ma resti in vita.
