// Hands that the server has not taken yet, kept on the phone so that they outlast the page.
// Each is { id, position, fields, figures }. Its position on the sheet makes a resend harmless.

export class Outbox {
  constructor(match) {
    this.key = `clubnight:unsent:${match}`;
    this.inMemory = []; // for a browser that refuses storage
    this.isStored = true;
  }

  get hands() {
    try {
      return this.isStored ? JSON.parse(localStorage.getItem(this.key)) ?? [] : this.inMemory;
    } catch {
      return this.inMemory;
    }
  }

  set hands(hands) {
    this.inMemory = hands;
    try {
      if (hands.length) localStorage.setItem(this.key, JSON.stringify(hands));
      else localStorage.removeItem(this.key);
    } catch {
      this.isStored = false;
    }
  }

  // The row for a new hand, given the first free one that the server knows of.
  nextPosition(free) {
    const last = this.hands.at(-1);
    return last ? last.position + 1 : free;
  }

  add(hand) {
    this.hands = [...this.hands, { ...hand, id: Math.random(), position: this.nextPosition(hand.position) }];
  }

  // Puts a retyped hand in place of the first. Those after it follow on from its row.
  replaceFirst(hand) {
    const hands = [{ ...hand, id: Math.random() }, ...this.hands.slice(1)];
    this.hands = hands.map((each, index) => ({ ...each, position: hand.position + index }));
  }

  // For a hand that has arrived, or whose row someone else has filled.
  remove(id) {
    this.hands = this.hands.filter((hand) => hand.id !== id);
  }

  // For a hand that leaves its row free: those after it move up.
  takeBack(id) {
    const from = this.hands.findIndex((hand) => hand.id === id);
    if (from < 0) return;
    this.hands = this.hands
      .map((hand, index) => (index > from ? { ...hand, position: hand.position - 1 } : hand))
      .filter((hand) => hand.id !== id);
  }
}
