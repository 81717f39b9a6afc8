/** One card of a pile as a viewer knows it. A face of 0 is not known. */
export interface KnownCard {
  face: number;
  /** By variable number. */
  marks: Map<number, number>;
}

const unknownCard = (face = 0): KnownCard => ({ face, marks: new Map() });

/** What one viewer knows of one pile. It never holds more than follows from that viewer's observations. */
export class PileMemory {
  /** From the bottom. */
  cards: KnownCard[] = [];
  /** Faces known to be among the unknown cards. */
  somewhere: number[] = [];

  start(faces: readonly number[]): void {
    this.cards = faces.map(unknownCard);
  }

  /** Keeps the faces, and forgets where each is. */
  private loseOrder(): void {
    this.somewhere.push(...this.cards.map((card) => card.face).filter((face) => face !== 0));
    this.cards = this.cards.map(() => unknownCard());
  }

  /** Notes that a card with this face, or with any face if it is 0, is no longer among the unknown ones. */
  private account(face: number): void {
    if (face === 0) this.somewhere = [];
    else if (this.somewhere.includes(face)) this.somewhere.splice(this.somewhere.indexOf(face), 1);
  }

  /** If the unknown cards must all have the same face, each of them is known. */
  private deduce(): void {
    const [face] = this.somewhere;
    if (face === undefined || this.somewhere.some((each) => each !== face)) return;
    const unknown = this.cards.filter((card) => card.face === 0);
    if (unknown.length !== this.somewhere.length) return;
    for (const card of unknown) card.face = face;
    this.somewhere = [];
  }

  /** Takes a card out, and gives its face if that was seen or remembered. */
  remove(position: number, seen: number): number {
    if (position < 0) this.loseOrder();
    const [card] = this.cards.splice(Math.max(0, position), 1);
    if (card?.face) return card.face;
    this.account(seen);
    this.deduce();
    return seen;
  }

  add(position: number, face: number): void {
    this.cards.splice(Math.max(0, position), 0, unknownCard(face));
    if (position < 0) this.loseOrder();
    this.deduce();
  }

  /** One who sees the faces still knows what is in the pile. Anyone else forgets. */
  shuffle(seesFaces: boolean): void {
    this.loseOrder();
    if (!seesFaces) this.somewhere = [];
    this.deduce();
  }

  show(position: number, face: number): void {
    const card = this.cards[position];
    if (card?.face === 0) {
      this.account(face);
      card.face = face;
    } else if (!card && !this.somewhere.includes(face) && !this.cards.some((each) => each.face === face)) {
      this.somewhere.push(face);
    }
    this.deduce();
  }
}
