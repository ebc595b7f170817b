// Shows the hands that this phone holds and this page won't send: those of an earlier match, or of
// a sheet that the phone may no longer write on.

import { Outbox, counts, isLeftOut } from "./outbox.js";

const notice = document.querySelector("#left-over");
const { match, sends, takenBack } = notice.dataset;

function row(outbox) {
  const hands = outbox.hands.filter((hand) => !isLeftOut(hand));
  if (!hands.length || (outbox.match === match && sends)) return [];
  const item = notice.querySelector("template").content.firstElementChild.cloneNode(true);
  const { title = "", path = `/matches/${outbox.match}/` } = hands[hands.length - 1].sheet ?? {};
  const inWords = (hand) => (counts(hand) ? hand.figures : `${hand.figures} (${takenBack})`);
  item.querySelector("[data-title]").textContent = title;
  item.querySelector("strong").textContent = hands.map(inWords).join(", ");
  item.querySelector("a").href = path;
  if (outbox.match === match || path === location.pathname) item.querySelector("a").remove();
  item.querySelector("button").addEventListener("click", () => {
    outbox.hands = [];
    show();
  });
  return [item];
}

function show() {
  const rows = Outbox.stored().flatMap(row);
  notice.querySelector("[data-sheets]").replaceChildren(...rows);
  notice.hidden = !rows.length;
}

addEventListener("storage", show);
show();
