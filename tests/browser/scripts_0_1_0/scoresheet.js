// The scoresheet with no page loads, on wifi that comes and goes. The server does all the scoring:
// this sends its forms, shows its answers, and holds on to hands until they have arrived.

import { ask, keepLooking } from "./connection.js";
import { addSignButtons } from "./keypad.js";
import { Outbox } from "./outbox.js";

const $ = (selector, within = document) => within.querySelector(selector);
const sheet = $("#scoresheet");
const { path, match } = sheet.dataset;
const outbox = new Outbox(match);
// Leaves the answer in the browser's cache, where the page opens from when there is no connection.
const KEEP_A_COPY = { cache: "reload", headers: { "Keep-Copy": "1" } };

let refused = null; // the unsent hand that the server queried, which is back in the form
let turn = Promise.resolve();
let waiting = 0;

// One request at a time, so that answers can't overtake each other.
function inTurn(job) {
  waiting += 1;
  turn = turn.then(job).catch((error) => setTimeout(() => { throw error; })).finally(() => {
    waiting -= 1;
    showUnsent();
  });
}

async function request(url, options) {
  const answer = await ask(url, options);
  $("#offline").hidden = Boolean(answer);
  return answer;
}

function post(fields) {
  const body = new URLSearchParams(fields);
  // A copy of the page from the cache may hold an old token.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? $("[name=csrfmiddlewaretoken]").value;
  body.set("csrfmiddlewaretoken", token);
  return request(path, { method: "POST", body, ...KEEP_A_COPY });
}

const isSheet = (answer) => Boolean($("#scoresheet", answer.page));
const isSaved = (answer) => answer.redirected && isSheet(answer);
const isBlankHand = (form) => form?.matches("[data-queued]:not([data-filled])");

// Someone is typing, or reading a question: the page must not change under them.
function isInUse() {
  const isTyped = (box) => (box.type === "checkbox" ? box.checked !== box.defaultChecked : box.value !== box.defaultValue);
  return Boolean($("[data-filled], #rest form:focus-within", sheet)) || [...sheet.querySelectorAll("input")].some(isTyped);
}

function show({ page }, { quietly = false } = {}) {
  const fresh = $("#scoresheet", page);
  if (!fresh) {
    // A refusal, such as a code that is void now. It has a page of its own.
    $("#state").replaceChildren(...($("main > .page", page) ?? page.body).children);
    for (const part of ["#entry", "#rest"]) $(part).replaceChildren();
    return;
  }
  sheet.dataset.version = fresh.dataset.version;
  const keepsForm = isBlankHand($("#hand")) && isBlankHand($("#hand", fresh)) && sameSides(fresh);
  for (const part of fresh.querySelectorAll("[data-part]")) {
    if (part.id === "entry" && keepsForm) updateHandForm($("#hand", part));
    else document.getElementById(part.id).replaceWith(part);
  }
  addSignButtons();
  showUnsent();
  if (!quietly) pointAtWhatMatters(keepsForm);
}

const sameSides = (fresh) => $("#hand [name=lineup]").value === $("#hand [name=lineup]", fresh).value;

// The boxes stay, with the keyboard and whatever is typed for the next hand already.
function updateHandForm(fresh) {
  for (const name of ["version", "position"]) $("#hand").elements[name].value = fresh.elements[name].value;
  $("#hand .cluster").replaceWith($(".cluster", fresh));
}

function pointAtWhatMatters(keptForm) {
  const target = $("#state [role=alert]") ?? $("[aria-invalid=true]", sheet) ?? $("[data-attention]", sheet)
    ?? $("#rest [open] .figure") ?? (keptForm ? null : $("#hand .figure"));
  target?.focus();
  if (target?.matches("#state *")) scrollTo(0, 0);
}

function showUnsent() {
  const hands = outbox.hands;
  const shown = JSON.stringify(hands);
  if ($("#unsent").dataset.shown !== shown) $("#unsent").replaceChildren(...hands.map(unsentRow));
  $("#unsent").dataset.shown = shown;
  $("#unsent").hidden = !hands.length;
  const form = $("#hand");
  const number = isBlankHand(form) && $("[data-number]", form);
  if (number) number.textContent = outbox.nextPosition(Number(form.elements.position.value)) + 1;
  // The last hand is typed: there is nothing more to add while it waits.
  const isLast = (hand) => hand.fields.some(([name]) => name === "last") || form.dataset.queued === "single";
  if (form) form.hidden = Boolean(isBlankHand(form)) && hands.some(isLast);
}

function unsentRow(hand) {
  const row = $("#unsent-hand").content.cloneNode(true);
  $("[data-number]", row).textContent = hand.position + 1;
  $("[data-figures]", row).textContent = hand.figures;
  $("[data-discard]", row).addEventListener("click", () => inTurn(() => discard(hand.id)));
  return row;
}

async function discard(id) {
  const wasRefused = refused?.id === id;
  if (wasRefused && refused.rowIsTaken) outbox.remove(id);
  else outbox.takeBack(id);
  if (!wasRefused) return;
  refused = null;
  await catchUp();
  await sendUnsent();
}

async function sendUnsent() {
  while (!refused && outbox.hands.length) {
    const [hand] = outbox.hands;
    const answer = await post([...hand.fields, ["position", hand.position]]);
    if (!answer) return;
    // The CSRF cookie has gone. The page brings a new one for the next try.
    if (answer.status === 403) return catchUp();
    if (isSaved(answer)) outbox.remove(hand.id);
    else refused = { id: hand.id, rowIsTaken: answer.status === 409 };
    show(answer);
  }
}

async function catchUp() {
  const answer = await request(path, KEEP_A_COPY);
  if (answer) show(answer, { quietly: true });
}

function queueHand(form, fields) {
  const boxes = [...form.querySelectorAll("input.figure")];
  const hand = {
    position: Number(form.elements.position.value),
    fields: fields.filter(([name]) => !["position", "csrfmiddlewaretoken"].includes(name)),
    figures: boxes.map((box) => box.value).join(" – "),
  };
  const isRetyped = form.matches("[data-filled]");
  if (isRetyped && refused) outbox.replaceFirst(hand);
  else outbox.add(hand);
  if (isRetyped) blank(form);
  refused = null;
  form.reset();
  boxes[0]?.focus();
  showUnsent();
  inTurn(sendUnsent);
}

// Makes a form that came back with a query ready for the next hand, with no help from the server.
function blank(form) {
  form.removeAttribute("data-filled");
  form.querySelectorAll(".notice, .errorlist").forEach((note) => note.remove());
  form.querySelectorAll("[aria-invalid]").forEach((box) => box.removeAttribute("aria-invalid"));
  form.querySelectorAll("input:not([type=hidden])").forEach((box) => {
    if (box.type === "checkbox") box.defaultChecked = false;
    else box.defaultValue = "";
  });
  form.querySelectorAll("option").forEach((option) => (option.defaultSelected = false));
}

// Anything but a new hand needs the server there and then.
async function sendNow(send) {
  await sendUnsent();
  const answer = outbox.hands.length && !refused ? null : await send();
  $("#failed").hidden = Boolean(answer);
  if (!answer) return $("#failed").focus();
  show(answer);
  if (!isSaved(answer)) return;
  refused = null;
  await sendUnsent();
}

sheet.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.elements.version) return;
  event.preventDefault();
  const fields = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  if (form.matches("[data-queued]")) return queueHand(form, fields);
  if (submitter?.classList.contains("working")) return;
  submitter?.classList.add("working");
  inTurn(() => sendNow(() => post(fields)).finally(() => submitter?.classList.remove("working")));
});

sheet.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link) return;
  event.preventDefault();
  if (refused && link.closest("#hand")?.querySelector("[name=do][value=add]")) return inTurn(() => discard(refused.id));
  if (link.dataset.swap === "cancel") refused = null;
  inTurn(() => sendNow(() => request(link.href)));
});

keepLooking(() => waiting || inTurn(async () => {
  if (outbox.hands.length) return sendUnsent();
  const answer = await request(`${path}?since=${sheet.dataset.version}`);
  if (answer && answer.status !== 204 && !isInUse()) await catchUp();
}));

addEventListener("beforeunload", (event) => {
  if (outbox.hands.length && !$("#offline").hidden) event.preventDefault();
});

addSignButtons();
showUnsent();
// This page may itself be the copy from the cache, so look how things stand now.
inTurn(async () => {
  if (location.search || $("[data-filled], #state [role=alert]", sheet)) return;
  const answer = await request(path, KEEP_A_COPY);
  if (!answer) return;
  const stateOf = (page) => `${$("#scoresheet", page)?.dataset.version} ${$("#state", page)?.textContent}`;
  if (stateOf(answer.page) !== stateOf(document)) show(answer, { quietly: true });
  await sendUnsent();
});
if (matchMedia("(pointer: fine)").matches) $("#hand .figure")?.focus({ preventScroll: true });
