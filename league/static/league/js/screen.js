// Turns the big screen's pages. The place is kept here, by the slide's name, so it outlasts the
// swap of a live update. `?show=seating` (or standings, bracket, clock) keeps to one subject.

const IDLE_MS = 3000;
const FEW_ROWS_GROW_BY = 1.3; // as `.few` does in screen.css
const ROW_HEIGHT = 1.45; // in ems, likewise
const screen = document.querySelector(".screen");
const region = () => document.getElementById("slides");
const only = new URLSearchParams(location.search).get("show");
let place = { slide: null, page: 0 };
let news = region().dataset.news;
let paused = false;
let turning, idling;

function slides() {
  const isWorthShowing = (slide) => slide.dataset.slide !== "clock" || slide.querySelector(".clock:not([data-state=unstarted])");
  const all = [...region().querySelectorAll("[data-slide]")].filter(isWorthShowing);
  const chosen = all.filter((slide) => slide.dataset.slide.startsWith(only));
  return only && chosen.length ? chosen : all;
}

const current = () => slides().find((slide) => slide.dataset.slide === place.slide);

// Shows `place`, or the nearest that still exists, and returns how many pages its slide has.
function show() {
  if (!current()) place = { slide: slides()[0].dataset.slide, page: 0 };
  const slide = current();
  for (const each of region().children) each.hidden = each !== slide;
  const list = slide.querySelector(".listing");
  if (slide.matches(".celebration")) fitCelebration(slide);
  if (!list) {
    place.page = 0;
    return 1;
  }
  const size = layOut(list);
  const rows = [...list.children];
  const pages = Math.ceil(rows.length / size);
  place.page = Math.min(place.page, pages - 1);
  rows.forEach((row, index) => (row.hidden = Math.floor(index / size) !== place.page));
  const shown = rows.filter((row) => !row.hidden);
  const [first, last] = [shown[0].dataset.label, shown[shown.length - 1].dataset.label];
  const range = first ? `${first} – ${last}` : `${place.page + 1} / ${pages}`;
  slide.querySelector(".range").textContent = pages > 1 ? range : "";
  shown.forEach(fitName);
  return pages;
}

// Sets the rows and columns that fit, and returns how many names make a page.
function layOut(list) {
  const count = list.children.length;
  const room = list.clientHeight / (ROW_HEIGHT * parseFloat(getComputedStyle(list).fontSize));
  const fitting = Math.max(1, Math.floor(room));
  const isFew = count * FEW_ROWS_GROW_BY <= room;
  const columns = !isFew && innerWidth > innerHeight && !list.matches(".one-column") ? 2 : 1;
  const pages = Math.ceil(count / (fitting * columns));
  const rows = Math.ceil(count / (pages * columns));
  list.classList.toggle("few", isFew);
  list.style.setProperty("--rows", rows);
  list.style.setProperty("--columns", columns);
  return rows * columns;
}

// A long name shrinks a little, and a longer one takes two small lines.
function fitName(row) {
  const name = row.querySelector(".who");
  name.style.fontSize = "";
  name.classList.remove("two-lines");
  const text = document.createRange(); // scrollWidth is rounded, and half a pixel costs letters
  text.selectNodeContents(name);
  const share = name.getBoundingClientRect().width / text.getBoundingClientRect().width;
  if (share < 0.7) name.classList.add("two-lines");
  else if (share < 1) name.style.fontSize = `${share * 0.97}em`;
}

// The type shrinks until the winners' names are all on the screen, with no word broken.
function fitCelebration(slide) {
  const parts = [...slide.querySelectorAll("h2, p")];
  const overflows = () => parts.some((part) => part.offsetTop < 0 || part.offsetWidth > slide.clientWidth);
  slide.style.fontSize = "";
  for (let size = 95; size >= 30 && overflows(); size -= 5) slide.style.fontSize = `${size}%`;
}

function turn(step) {
  const pages = show();
  const page = place.page + step;
  if (page >= 0 && page < pages) {
    place.page = page;
  } else {
    const all = slides();
    const next = all[(all.indexOf(current()) + step + all.length) % all.length];
    place = { slide: next.dataset.slide, page: step > 0 ? 0 : Infinity };
  }
  start();
}

function start() {
  show();
  clearTimeout(turning);
  if (!paused) turning = setTimeout(() => turn(1), current().dataset.seconds * 1000);
}

const actions = {
  previous: () => turn(-1),
  next: () => turn(1),
  pause() {
    paused = !paused;
    screen.classList.toggle("paused", paused);
    screen.querySelector("[data-does=pause]").setAttribute("aria-pressed", paused);
    document.getElementById("held").hidden = !paused;
    start();
  },
  // eslint-disable-next-line no-restricted-properties -- the button is hidden where these are missing
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};
// A presenter's clicker sends Page Up and Page Down.
const KEYS = { " ": "pause", ArrowLeft: "previous", ArrowRight: "next", PageUp: "previous", PageDown: "next" };

function wake() {
  screen.classList.remove("idle");
  clearTimeout(idling);
  idling = setTimeout(() => screen.classList.add("idle"), IDLE_MS);
}

// Browsers allow this on https and on the computer that serves the site.
// eslint-disable-next-line no-restricted-properties -- used only where it exists
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});

document.addEventListener("keydown", (event) => {
  const isForAButton = event.key === " " && event.target.matches("button");
  if (!KEYS[event.key] || isForAButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
});
document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-does]");
  if (!button) return;
  actions[button.dataset.does]();
  if (detail) button.blur(); // After a click with the mouse, Space must still mean pause.
});
document.addEventListener("clubnight:live", () => {
  const isNews = news !== region().dataset.news;
  news = region().dataset.news;
  if (!isNews || paused) return show();
  place = { slide: null, page: 0 };
  start();
});
document.addEventListener("clubnight:time-up", () => {
  if (paused || only) return;
  place = { slide: "clock", page: 0 };
  start();
});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("resize", show);
addEventListener("pointermove", wake);
addEventListener("pointerdown", wake);

screen.querySelector("[data-does=fullscreen]").hidden = !("requestFullscreen" in screen);
screen.classList.add("cycling");
start();
wake();
stayAwake();
