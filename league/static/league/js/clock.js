// Counts each [data-clock] down from the seconds that the server said were left.
// This device's time of day is never compared with the server's, so it may be wrong.

const ASK_EVERY_MS = 15000;
const clocks = () => [...document.querySelectorAll("[data-clock]")];
const readAt = new WeakMap();
let drift = Date.now() - performance.now();

const face = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

function tick() {
  for (const clock of clocks()) {
    if (!readAt.has(clock)) readAt.set(clock, performance.now());
    const { dataset } = clock;
    const gone = ["running", "over"].includes(dataset.state) ? (performance.now() - readAt.get(clock)) / 1000 : 0;
    const left = Math.max(0, Math.ceil(dataset.left - gone));
    if (!left && dataset.state === "running") {
      dataset.state = "over";
      document.dispatchEvent(new Event("clubnight:time-up"));
    }
    const shown = clock.querySelector(".face");
    if (shown.textContent !== face(left)) shown.textContent = face(left);
  }
}

async function ask(clock) {
  try {
    const response = await fetch(clock.dataset.clock, { signal: abortAfter(5000) });
    if (!response.ok) return;
    Object.assign(clock.dataset, await response.json());
  } catch {
    return; // Without wifi it counts on from the last reading.
  }
  readAt.set(clock, performance.now());
  delete clock.dataset.stale;
  const hasControls = Boolean(clock.nextElementSibling);
  if (!hasControls) clock.parentElement.hidden = clock.dataset.state === "none";
  tick();
}

// After a sleep, or on a page from the cache, the last reading is of unknown age.
function distrust() {
  for (const clock of clocks()) {
    clock.dataset.stale = "";
    ask(clock);
  }
}

function watchForSleep() {
  const before = drift;
  drift = Date.now() - performance.now();
  if (Math.abs(drift - before) > 2000) distrust();
}

// A tournament's events bring each change of the clock. A match's events do not.
const needsAsking = (clock) => "stale" in clock.dataset || !clock.closest('[data-live*="/tournaments/"]');

setInterval(() => { watchForSleep(); tick(); }, 250);
setInterval(() => document.hidden || clocks().filter(needsAsking).forEach(ask), ASK_EVERY_MS);
document.addEventListener("clubnight:live", tick);
document.addEventListener("visibilitychange", () => document.hidden || clocks().forEach(ask));
// eslint-disable-next-line no-restricted-properties -- without it, the clock is asked all the same
if (performance.getEntriesByType("navigation")[0]?.transferSize === 0) distrust();
else clocks().forEach(ask);
tick();
