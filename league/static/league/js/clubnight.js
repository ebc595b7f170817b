// Small comforts for every page. Each form and link works without them.

// Two things that iOS 15 lacks, for the other scripts too. This one is loaded first.

// The button that sent a form, as `event.submitter`. Enter in a field clicks a button as well.
const pressed = new WeakMap();
addEventListener("click", ({ target }) => {
  const button = target.closest?.("button, input");
  if (button?.type === "submit" && button.form) pressed.set(button.form, button);
}, true);
const submitterOf = (form) => pressed.get(form);

// As `AbortSignal.timeout`.
function abortAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

// data-confirm="Question?" on a form or its button asks before it is sent.
document.addEventListener("submit", (event) => {
  const question = submitterOf(event.target)?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}, true);

// A button shows that it is working, and a second tap on slow wifi sends nothing twice.
// Long work, such as a large draw or import, also says so in words.
const SLOW_MS = 3000, SEND_AGAIN_MS = 15000, GIVE_UP_MS = 120000;
let waits = [];
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.getAttribute("aria-busy")) return event.preventDefault();
  stopWaiting();
  form.setAttribute("aria-busy", "true");
  submitterOf(form)?.classList.add("working");
  waits = [
    setTimeout(() => document.documentElement.toggleAttribute("data-slow", true), SLOW_MS),
    // The browser's Stop button tells the page nothing.
    setTimeout(() => form.removeAttribute("aria-busy"), SEND_AGAIN_MS),
    setTimeout(stopWaiting, GIVE_UP_MS),
  ];
});
addEventListener("pageshow", ({ persisted }) => persisted && stopWaiting());

function stopWaiting() {
  waits.forEach(clearTimeout);
  document.documentElement.removeAttribute("data-slow");
  document.querySelector("form[aria-busy]")?.removeAttribute("aria-busy");
  document.querySelector("button.working")?.classList.remove("working");
}

// A form that was refused comes back at its top, which may be screens above the reason.
document.querySelector("main .notice.error[role=alert]:not([hidden]):not(.toast), main .errorlist")?.scrollIntoView({ block: "nearest" });

// data-back is a button for an error page, shown where there is a page to go back to.
for (const button of document.querySelectorAll("[data-back]")) {
  button.hidden = !document.referrer.startsWith(`${location.origin}/`) || history.length < 2;
  button.addEventListener("click", () => history.back());
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (button) copy(button);
});

// data-copy="#field" data-copied="Copied". The clipboard API needs https, which a hall lacks.
function copy(button) {
  const field = document.querySelector(button.dataset.copy);
  field.select();
  if (!document.execCommand("copy")) return;
  const label = (button.dataset.label ??= button.textContent); // a second tap finds "Copied" there
  button.textContent = button.dataset.copied;
  button.focus();
  setTimeout(() => (button.textContent = label), 2000);
}

// data-filter="selector" on a search box hides the matching elements that lack its text.
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) return;
  const wanted = plain(target.value.trim());
  for (const row of document.querySelectorAll(target.dataset.filter)) {
    row.hidden = !plain(row.dataset.text ?? row.textContent).includes(wanted);
  }
});

// data-zone="…" marks times that are shown in the reader's own zone, which only the browser knows.
// Signing in tells the server too, so that the first such page is already right.
addEventListener("DOMContentLoaded", () => {
  if (!document.querySelector("[data-zone], input[type=password]")) return;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;
  const shown = document.querySelector("[data-zone]")?.dataset.zone;
  if (shown && shown !== timeZone) document.dispatchEvent(new Event("clubnight:refresh"));
});
