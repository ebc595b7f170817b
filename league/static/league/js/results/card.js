// A fixture's card on poor wifi. What is typed stays on this phone until the server has it, and a
// form that couldn't be sent goes again by itself. The server takes the same card twice as once.
import { ask, keepLooking } from "./connection.js";

const part = (id, page = document) => page.getElementById(id);
const KEY = part("card").dataset.keptAs;
const TOKEN = "csrfmiddlewaretoken";

// `typed` has the values of each field that was touched, and `unsent` a form that is on its way.
let kept = read();
let isSending = false;
let sendings = 0;

function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? { typed: {} };
  } catch {
    return { typed: {} };
  }
}

function keep(now) {
  kept = now;
  try {
    if (hasTyped() || kept.unsent) localStorage.setItem(KEY, JSON.stringify(kept));
    else localStorage.removeItem(KEY);
  } catch {
    // Without storage it still lasts as long as this page.
  }
}

function hasTyped() {
  return Object.keys(kept.typed).length > 0;
}

function restore() {
  let isChanged = false;
  for (const box of part("card-form")?.elements ?? []) {
    const values = kept.typed[box.name];
    if (!values) continue;
    const [property, value] = ["radio", "checkbox"].includes(box.type)
      ? ["checked", values.includes(box.value)]
      : ["value", values[0] ?? ""];
    if (box[property] === value) continue;
    box[property] = value;
    isChanged = true;
    if (value) box.closest("details")?.setAttribute("open", "");
  }
  if (isChanged) {
    part("restored").hidden = false;
    part("card-form").closest("details")?.setAttribute("open", "");
  }
  countGames();
}

// On the button that sends it, so that nobody signs for a score that they haven't seen.
function countGames() {
  const games = [...document.querySelectorAll("#card-form .game")];
  const winners = games.map((game) => game.querySelector("[type=radio]:checked")?.value);
  const [home, away] = ["0", "1"].map((side) => winners.filter((each) => each === side).length);
  if (part("games-won")) part("games-won").textContent = winners.every(Boolean) && home + away ? `${home}–${away}` : "";
}

function show(page) {
  document.querySelector("main").replaceWith(page.querySelector("main"));
  restore();
}

async function send() {
  if (isSending) return;
  isSending = true;
  sendings += 1;
  const { unsent, typed } = kept;
  const body = new URLSearchParams(unsent);
  body.set(TOKEN, document.querySelector(`[name=${TOKEN}]`).value);
  const answer = await ask(location.pathname, { method: "POST", body });
  isSending = false;
  document.querySelector("button.working")?.classList.remove("working");
  // Anything but our own page, such as the wifi's page for signing in, is no answer.
  if (!answer?.page.querySelector("main")) {
    part("unsent").hidden = !kept.unsent;
    return;
  }
  const isSaved = answer.redirected && Boolean(part("card", answer.page));
  keep({
    typed: isSaved && kept.typed === typed ? {} : kept.typed,
    unsent: kept.unsent === unsent ? undefined : kept.unsent,
  });
  show(answer.page);
  scrollTo(0, 0);
  document.querySelector("[data-attention]")?.focus();
}

// The other captain's word appears by itself, without disturbing whoever is typing.
async function look() {
  if (!part("card")) return;
  if (kept.unsent) return send();
  const before = sendings;
  const answer = await ask(`${location.pathname}?since=${part("card").dataset.version}`);
  const fresh = answer?.status === 200 && part("card", answer.page);
  if (!fresh || sendings !== before) return;
  if (!hasTyped() && !part("card-form")?.contains(document.activeElement)) return show(answer.page);
  part("card").dataset.version = fresh.dataset.version;
  part("state").replaceWith(part("state", answer.page));
}

// A change also stops the sending of the card as it was before.
function remember({ target }) {
  if (target.form?.id !== "card-form") return;
  keep({ typed: { ...kept.typed, [target.name]: new FormData(target.form).getAll(target.name) } });
  part("unsent").hidden = true;
  countGames();
}
document.addEventListener("input", remember);

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-discard]")) return;
  keep({ typed: {} });
  part("card-form").reset();
  part("restored").hidden = part("unsent").hidden = true;
  countGames();
});

// On the body: after the question that a form may ask, and before the wait for a new page.
document.body.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.closest("#card")) return;
  event.preventDefault();
  const [body, button] = [new URLSearchParams(new FormData(form)), submitterOf(form)];
  body.delete(TOKEN);
  if (button?.name) body.set(button.name, button.value);
  button?.classList.add("working");
  keep({ ...kept, unsent: body.toString() });
  send();
});

restore();
if (kept.unsent) send();
keepLooking(look);
