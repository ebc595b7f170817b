// The scoresheet with no page loads, on wifi that comes and goes. The server does all the scoring:
// this sends its forms, shows its answers, and holds on to hands until they have arrived.

import { ask, keepLooking } from "./connection.js";
import { addSignButtons } from "./keypad.js";
import { Outbox, counts, fieldOf, formOf, isLeftOut } from "./outbox.js";

const $ = (selector, within = document) => within.querySelector(selector);
const sheet = $("#scoresheet");
const { path, match, title } = sheet.dataset;
const outbox = new Outbox(match);
// Leaves the answer in the browser's cache, where the page opens from when there is no connection.
const KEEP_A_COPY = { cache: "reload", headers: { "Keep-Copy": "1" } };

let refused = null; // the id of the unsent hand that the server has a question about
let begun = null; // the place of the hand that is being typed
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

const isTick = (box) => ["checkbox", "radio"].includes(box.type);
const isTyped = (box) => (isTick(box) ? box.checked !== box.defaultChecked : box.value !== box.defaultValue);

const isTyping = () => Boolean($("#rest form:focus-within")) || [...sheet.querySelectorAll("input")].some(isTyped);

// Someone is typing, or reading a question: the page must not change under them.
const isInUse = () => Boolean($("[data-filled]", sheet)) || isTyping();

// The hands came too late for this match. That holds only until it is opened again, as by a return.
const isShutOut = () => Boolean(refused && $("[data-clash=confirmed], [data-clash=not_played]"));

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
  if (!keepsForm) begun = null;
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
  $("#hand").dataset.after = fresh.dataset.after;
  $("#hand .cluster").replaceWith($(".cluster", fresh));
}

function pointAtWhatMatters(keptForm) {
  const target = $("#state [role=alert]") ?? $("[aria-invalid=true]", sheet) ?? $("[data-attention]", sheet)
    ?? $("#rest [open] .figure") ?? (keptForm ? null : $("#hand .figure"));
  target?.focus();
  // With large text, the reason for a refusal may be a screen away from the box that has the focus.
  const reason = $("[data-part] [role=alert], .errorlist", sheet) ?? (target?.matches("#state *") ? target : null);
  reason?.scrollIntoView({ block: reason.matches("#state *") ? "start" : "nearest" });
}

// The place of the hand in the form. It is fixed at the first keystroke, so that a hand which
// another phone adds meanwhile is compared with this one, and not taken for the one before it.
function placeOf(form) {
  return begun ?? outbox.nextPlace({ after: form.dataset.after, position: Number(form.elements.position.value) });
}

function showUnsent() {
  const hands = outbox.hands;
  const shown = JSON.stringify(hands);
  const listed = hands.filter((hand) => !isLeftOut(hand));
  if ($("#unsent").dataset.shown !== shown) $("#unsent").replaceChildren(...listed.map(unsentRow));
  $("#unsent").dataset.shown = shown;
  $("#unsent").hidden = !listed.length;
  const form = $("#hand");
  const number = isBlankHand(form) && $("[data-number]", form);
  if (number) number.textContent = placeOf(form).position + 1;
  // The last hand is typed: there is nothing more to add while it waits.
  const isLast = (hand) => fieldOf(hand, "last") !== undefined || form.dataset.queued === "single";
  if (form) form.hidden = Boolean(isBlankHand(form)) && hands.filter(counts).some(isLast);
}

function unsentRow(hand) {
  const row = $("#unsent-hand").content.firstElementChild.cloneNode(true);
  $("[data-number]", row).textContent = hand.position + 1;
  $("[data-figures]", row).textContent = hand.figures;
  $("[data-figures]", row).classList.toggle("large", !hand.figures.includes(":"));
  $("[data-discard]", row).addEventListener("click", () => takeBack(hand.id));
  $(counts(hand) ? "[data-taken-back]" : "[data-waiting]", row).remove();
  row.classList.toggle("taken-back", !counts(hand));
  // An answer to a clash may have changed someone else's hand, so only a correction undoes it.
  if (!counts(hand) || (fieldOf(hand, "choice") && refused !== hand.id)) $("[data-discard]", row).remove();
  return row;
}

function takeBack(id) {
  outbox.takeBack(id);
  begun = null;
  if (refused === id) closeQuestion();
  showUnsent();
  inTurn(sendUnsent);
}

async function sendUnsent() {
  while (!refused && outbox.hands.length) {
    const [hand] = outbox.hands;
    const answer = await post(formOf(hand));
    if (!answer) return;
    // The CSRF cookie has gone. The page brings a new one for the next try.
    if (answer.status === 403) return catchUp();
    if (isSaved(answer)) outbox.remove(hand);
    else if (JSON.stringify(outbox.hands[0]) === JSON.stringify(hand)) refused = hand.id;
    else continue; // It was taken back on its way, so the question has lapsed.
    show(answer);
  }
}

async function catchUp() {
  const answer = await request(path, KEEP_A_COPY);
  if (answer) show(answer, { quietly: true });
}

// The columns that were filled in, as "20 – 9 / 25 – 0". A hand with none is told by its tick.
function inWords(form) {
  const boxes = [...form.querySelectorAll("input.figure")];
  const columnOf = (box) => box.name.split(".")[0];
  const filled = new Set(boxes.filter((box) => box.value.trim()).map(columnOf));
  const figuresIn = (column) => boxes.filter((box) => columnOf(box) === column).map((box) => box.value.trim() || "0");
  if (filled.size) return [...filled].map((column) => figuresIn(column).join(" – ")).join(" / ");
  const tick = $("[type=radio]:checked", form);
  return tick ? `${$("legend", tick.closest("fieldset")).textContent}: ${tick.labels[0].textContent.trim()}` : "";
}

function queueHand(form, fields) {
  const hand = {
    position: Number(form.elements.position.value),
    fields: fields.filter(([name]) => !["position", "csrfmiddlewaretoken"].includes(name)),
    figures: inWords(form),
    sheet: { path, title },
  };
  const isAnswer = form.matches("[data-filled]");
  if (isAnswer && refused) outbox.replace(refused, hand);
  else outbox.add(hand, isAnswer ? { after: fieldOf(hand, "after") ?? "", position: hand.position } : placeOf(form));
  if (form.matches("[data-for-all]")) outbox.leaveOutAll();
  if (isAnswer || !$("#clash")) closeQuestion();
  if (form.id === "hand") begun = null;
  form.reset();
  $("input.figure", form)?.focus();
  showUnsent();
  inTurn(sendUnsent);
}

function closeQuestion() {
  refused = null;
  $("#clash")?.remove();
  const form = $("#hand[data-queued][data-filled]");
  if (form) blank(form);
}

// Makes a form that came back with a query ready for the next hand, with no help from the server.
function blank(form) {
  form.removeAttribute("data-filled");
  form.querySelectorAll(".notice, .errorlist").forEach((note) => note.remove());
  form.querySelectorAll("[aria-invalid]").forEach((box) => box.removeAttribute("aria-invalid"));
  form.querySelectorAll("input:not([type=hidden])").forEach((box) => {
    if (isTick(box)) box.defaultChecked = false;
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
  // The question has left the page. It is asked again once this form is done with.
  if (!isSaved(answer)) return;
  refused = null;
  await sendUnsent();
}

sheet.addEventListener("submit", (event) => {
  const form = event.target, submitter = submitterOf(form);
  if (!form.elements.version) return;
  event.preventDefault();
  const fields = [...new FormData(form), ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  if (form.matches("[data-queued]")) return queueHand(form, fields);
  if (submitter?.classList.contains("working")) return;
  submitter?.classList.add("working");
  inTurn(() => sendNow(() => post(fields)).finally(() => submitter?.classList.remove("working")));
});

sheet.addEventListener("input", ({ target: { form } }) => {
  if (isBlankHand(form)) begun = [...form.querySelectorAll("input")].some(isTyped) ? placeOf(form) : null;
});

sheet.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link) return;
  event.preventDefault();
  if (refused && link.closest("#hand")?.querySelector("[name=do][value=add]")) return takeBack(refused);
  if (link.dataset.swap === "cancel") refused = null;
  inTurn(() => sendNow(() => request(link.href)));
});

keepLooking(() => waiting || inTurn(async () => {
  if (outbox.hands.length && !isShutOut()) return sendUnsent();
  const answer = await request(`${path}?since=${sheet.dataset.version}`);
  if (!answer || answer.status === 204) return;
  if (isShutOut() && !isTyping()) {
    closeQuestion();
    await sendUnsent();
  } else if (!isInUse()) await catchUp();
}));

// Another tab of this sheet shares the outbox, and may have sent a hand or answered its question.
addEventListener("storage", ({ key }) => {
  if (key !== outbox.key) return;
  inTurn(async () => {
    if (refused && !outbox.hands.some((hand) => hand.id === refused)) closeQuestion();
    if (!outbox.hands.length && !isInUse()) await catchUp();
  });
});

addEventListener("beforeunload", (event) => {
  if (outbox.hands.length && !$("#offline").hidden) event.preventDefault();
});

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
