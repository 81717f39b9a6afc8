# yaml-language-server: $schema=../../dsl/houserules.schema.json
format: 1
name: Mafia
about: The mafia kills by night. By day the town, which does not know who they are, votes someone out.
players: { min: 4, max: 12, default: 6 }
include: [play.rules, scenarios.rules]

params:
  mafiosi: 1

sets:
  role: [townsperson, mafioso]

variables:
  role: { per: player, start: townsperson, seen_by: owner }
  shown_role: { per: player, type: role }
  alive: { per: player, start: true }
  votes: { per: player, start: 0 }

# Tested after each death. A side's dead win with it.
outcomes:
  town:
    name: The town wins
    about: No mafioso is alive. The town's dead win too.
    when: living_mafiosi is empty
    winners: townspeople
  mafia:
    name: The mafia wins
    about: The living mafiosi are at least as many as the living townspeople. The mafia's dead win too.
    when: count(living_mafiosi) >= count(living_townspeople)
    winners: mafiosi

invariants:
  both_sides_have_players: params.mafiosi >= 1 and params.mafiosi < count(players)
  only_the_dead_are_shown: all(player.shown_role is none for each player in living)
  nobody_changes_sides: count(mafiosi) is params.mafiosi

layout:
  colours: { townsperson: blue, mafioso: crimson, role: black, table: navy }
  symbols: { townsperson: ⌂, mafioso: †, role: "?" }
  drawn_as: { role: card, shown_role: card, alive: in play }

kit:
  role:
    per: role
    count: if role is mafioso then params.mafiosi else count(players) - params.mafiosi
