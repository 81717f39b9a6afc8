language: it
texts:
  instead_of_draw_first_infected: Togliete il mutaforma prima di pescare la carta infetta, poi rimescolatelo nel suo mazzo.
