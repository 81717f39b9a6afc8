/** Each plain name, then after a colon what game-icons.net calls that icon, if it differs. */
const GROUPS = {
  Goods: `
    wood:log planks stone:stone-block brick:brick-pile ore coal:coal-pile iron:metal-bar gold:gold-bar
    gem:cut-diamond crystal:crystal-growth wheat grain:grain-bundle corn sheep wool cloth:rolled-cloth
    leather:animal-hide rope:rope-coil oil:oil-drum barrel crate:wooden-crate sack:knapsack food:meal bread meat
    cheese:cheese-wedge apple:shiny-apple grapes carrot mushroom:mushroom-gills wine:wine-glass beer:beer-stein
    coffee:coffee-cup egg:big-egg honey:honeycomb`,
  Money: `
    coin:two-coins coins money:cash purse:swap-bag chest trade market:shop bank scales`,
  Measures: `
    heart:hearts health:health-normal life:heart-plus wound:broken-heart blood:bleeding-wound star:round-star
    points:laurels trophy:trophy-cup medal crown flag:flying-flag energy:power-lightning mana:magic-swirl
    magic:fairy-wand strength:biceps speed:sprint brain luck:shamrock time:hourglass clock:alarm-clock
    sleep:night-sleep`,
  "Fighting and healing": `
    sword:broadsword attack:crossed-swords shield defence:checked-shield defense:checked-shield armour:breastplate
    armor:breastplate helmet:visored-helm axe:battle-axe dagger:plain-dagger bow:pocket-bow spear:spears
    gun:pistol-gun cannon bomb:unlit-bomb explosion:bright-explosion damage:spiky-explosion fist
    target:archery-target skull:death-skull grave:tombstone poison:poison-bottle trap:wolf-trap biohazard
    radiation:radioactive virus syringe pill medicine:first-aid-kit potion:round-potion`,
  Nature: `
    fire:flame water:water-drop earth:stone-pile air:whirlwind wind:windy-stripes ice:snowflake-2
    lightning:lightning-trio sun moon cloud:sun-cloud rain:raining wave:big-wave leaf:oak-leaf tree:pine-tree
    forest flower:daisy seed:sprout mountain:peaks volcano island desert:cactus river cave:cave-entrance world
    planet:ringed-planet`,
  People: `
    person people:three-friends meeple worker:miner farmer king:chess-king queen:chess-queen bishop:chess-bishop
    knight:chess-knight rook:chess-rook pawn:chess-pawn soldier:brodie-helmet wizard:wizard-face witch:witch-face
    thief:robber spy pirate:pirate-captain priest:monk-face jester:jester-hat angel:angel-wings demon:daemon-skull
    ghost zombie:shambling-zombie vampire:vampire-dracula goblin:goblin-head dragon:dragon-head monster:monster-grasp
    alien:alien-stare robot:robot-antennas`,
  Animals: `
    horse:horse-head cow pig chicken dog:sitting-dog cat wolf:wolf-head bear:bear-head lion fox:fox-head rabbit rat
    bird:sparrow owl raven fish:flatfish snake spider:spider-alt bee frog paw:paw-print feather bone:crossed-bones`,
  "Places and travel": `
    house village city:modern-city castle tower:white-tower church temple:greek-temple factory farm:barn
    mine:gold-mine windmill tent:camping-tent bridge:stone-bridge road wall:stone-wall door:wooden-door ship:sailboat
    anchor cart:old-wagon train:steam-locomotive car:city-car plane:airplane rocket`,
  Things: `
    hammer:claw-hammer pickaxe:war-pick shovel:spade anvil gear:cog wrench:spanner science:erlenmeyer atom
    book:open-book scroll:scroll-unfurled quill:quill-ink letter:envelope map:treasure-map compass key lock:padlock
    chain:crossed-chains torch candle:candle-light bell:ringing-bell music:musical-notes mask:drama-masks
    ring:diamond-ring boot:leather-boot gavel vote idea:light-bulb battery:battery-75 gift:present palette`,
  Play: `
    card:card-random cards:poker-hand draw:card-draw discard:card-discard play:card-play trash:trash-can
    swap:card-exchange die:perspective-dice-six-faces-one dice:rolling-dices d4 d6:perspective-dice-six
    d8:dice-eight-faces-eight d10 d12 d20:dice-twenty-faces-twenty cube token hand eye:semi-closed-eye
    search:magnifying-glass talk:chat-bubble handshake:shaking-hands move:footsteps turn:clockwise-rotation
    repeat:cycle up:upgrade arrow:broadhead-arrow tick:check-mark cross:cross-mark stop:cancel warning:hazard-sign
    question:uncertainty infinity club:clubs diamond:diamonds spade:spades`,
};

export interface BuiltInIcon {
  /** The heading that the manual lists it under. */
  group: string;
  /** Its name at game-icons.net. */
  original: string;
}

/** By the name that a designer writes. Rule files use these names, so none may be taken away. */
export const BUILT_IN_ICONS: ReadonlyMap<string, BuiltInIcon> = new Map(
  Object.entries(GROUPS).flatMap(([group, entries]) =>
    entries
      .trim()
      .split(/\s+/)
      .map((entry): [string, BuiltInIcon] => {
        const [name = "", original = name] = entry.split(":");
        return [name, { group, original }];
      }),
  ),
);
