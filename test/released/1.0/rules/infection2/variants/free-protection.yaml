name: { en: Free protection, it: Protezione senza rischi }
about:
  en: A guard who takes a blow steps down, but does not die.
  it: Chi para un colpo smette di proteggere, ma non muore.
include: [scenarios/free-protection.rules]
rules: |
  remove rule sacrifice
