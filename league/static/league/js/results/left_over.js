// On a sheet that this phone may no longer write on: shows the hands that it never got to send.

import { Outbox, counts } from "./outbox.js";

const notice = document.querySelector("#left-over");
const outbox = new Outbox(notice.dataset.match);
const figures = outbox.hands.filter(counts).map((hand) => hand.figures);

notice.querySelector("strong").textContent = figures.join(", ");
notice.hidden = !figures.length;
notice.querySelector("button").addEventListener("click", () => {
  outbox.hands = [];
  notice.hidden = true;
});
