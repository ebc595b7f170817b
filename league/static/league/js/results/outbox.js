// What the server has not answered yet, kept on the phone so that it outlasts the page.
// Each entry is { id, position, fields, figures, sheet }: a form to post, and how to show it meanwhile.
// Its `identity` field makes a resend harmless, and `after` names the hand that it follows.

const PREFIX = "clubnight:unsent:";

export const fieldOf = (hand, name) => hand.fields.find(([each]) => each === name)?.[1];
export const isLeftOut = (hand) => fieldOf(hand, "do") === "leave_out";
export const counts = (hand) => fieldOf(hand, "do") === "add";

function withFields(hand, changes) {
  const kept = hand.fields.filter(([name]) => !(name in changes));
  return { ...hand, fields: [...kept, ...Object.entries(changes)] };
}

// 0.1.0 stored a hand with neither field. Its id and its position stand in for them.
const identityOf = (hand) => fieldOf(hand, "identity") ?? String(hand.id);
export const formOf = (hand) => withFields(hand, { identity: identityOf(hand), position: hand.position }).fields;

// Where the hand after this one goes.
function placeAfter(hand) {
  if (counts(hand)) return { after: identityOf(hand), position: hand.position + 1 };
  return { after: fieldOf(hand, "after") ?? "", position: hand.position };
}

const placed = (hand, { after, position }) => withFields({ ...hand, position }, { after });

// Each hand from `start` on follows the one before it.
function chained(hands, start) {
  for (let index = start; index < hands.length; index += 1) hands[index] = placed(hands[index], placeAfter(hands[index - 1]));
  return hands;
}

export class Outbox {
  static stored() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => new Outbox(key.slice(PREFIX.length)));
    } catch {
      return [];
    }
  }

  constructor(match) {
    this.match = match;
    this.key = PREFIX + match;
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

  // The place for a new hand, given the first free one that the server has shown.
  nextPlace(free) {
    const [last] = this.hands.filter((hand) => !isLeftOut(hand)).slice(-1);
    return last ? placeAfter(last) : free;
  }

  add(hand, place) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.hands = [...this.hands, placed({ ...hand, id }, place)];
  }

  // Puts a retyped hand, or the answer to a clash, in place of the hand that was queried.
  replace(id, hand) {
    this.change(id, (old) => {
      const after = fieldOf(hand, "after") ?? fieldOf(old, "after") ?? "";
      return withFields({ ...hand, id, figures: hand.figures || old.figures }, { identity: identityOf(old), after });
    });
  }

  // The server may have it already, so it has to be told.
  takeBack(id) {
    this.change(id, (hand) => withFields(hand, { do: "take_back" }));
  }

  leaveOutAll() {
    this.hands = this.hands.map((hand) => (counts(hand) ? withFields(hand, { do: "leave_out" }) : hand));
  }

  // For an entry that the server has answered. One that was changed meanwhile is still to be sent.
  remove(sent) {
    this.hands = this.hands.filter((hand) => hand.id !== sent.id || fieldOf(hand, "do") !== fieldOf(sent, "do"));
  }

  change(id, changed) {
    const hands = [...this.hands];
    const index = hands.findIndex((hand) => hand.id === id);
    if (index < 0) return;
    hands[index] = changed(hands[index]);
    // Those after a hand that is left out don't move up: the server asks about each of them.
    this.hands = isLeftOut(hands[index]) ? hands : chained(hands, index + 1);
  }
}
