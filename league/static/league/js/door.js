// Ticks at the door show at once and are sent one by one, for as long as it takes.
//
// A tick names one mark of one line and its new value, so sending it twice does no harm, and it
// leaves alone what another volunteer ticks. Unsent ticks outlive a reload.
(() => {
  const RETRY_MS = 3000, PATIENCE_MS = 10000, STEADY_MS = 2500;
  const OLDEST_PAGE_MS = 16000; // live.js gives up on a page before this
  const STORE = `door ${location.pathname}`;
  const list = () => document.getElementById("door-list");
  const buttons = (root) => [...root.querySelectorAll("button[aria-pressed]")];
  const isOn = (button) => button.getAttribute("aria-pressed") === "true";
  if (!list()) return;

  // By the button's name, which is the line and the mark.
  const unsent = new Map(stored());
  const saved = new Map(); // until a fetched page has them too
  let isSending = false, touchedAt = -Infinity;

  document.addEventListener("submit", (event) => {
    const button = submitterOf(event.target);
    if (!button?.hasAttribute("aria-pressed")) return;
    event.preventDefault();
    touchedAt = performance.now();
    unsent.set(button.name, !isOn(button));
    document.getElementById("door-refused").hidden = true;
    showOwnTicks();
    send();
  }, true);

  // Rows must not move under a finger.
  document.addEventListener("clubnight:swap", (event) => {
    if (performance.now() - touchedAt < STEADY_MS) event.preventDefault();
  });

  document.addEventListener("clubnight:live", ({ detail: page }) => {
    const fetched = page.getElementById("door-list") ?? list(); // unless it was swapped in
    const marks = new Map(buttons(fetched).map((button) => [button.name, isOn(button)]));
    for (const [name, { value, savedAt }] of saved) {
      if (marks.get(name) === value || performance.now() - savedAt > OLDEST_PAGE_MS) saved.delete(name);
    }
    for (const button of buttons(list())) show(button, marks.get(button.name));
    showOwnTicks();
  });

  function showOwnTicks() {
    for (const button of buttons(list())) {
      show(button, unsent.get(button.name) ?? saved.get(button.name)?.value);
      button.classList.toggle("unsent", unsent.has(button.name));
    }
    try {
      sessionStorage.setItem(STORE, JSON.stringify([...unsent]));
    } catch { /* they are still sent while the page is open */ }
  }

  function show(button, value) {
    if (value === undefined || value === isOn(button)) return;
    button.setAttribute("aria-pressed", value);
    const count = button.closest("[data-counted]") && document.getElementById(button.name.split(":")[1]);
    if (count) count.textContent = Number(count.textContent) + (value ? 1 : -1);
  }

  async function send() {
    if (isSending) return;
    isSending = true;
    while (unsent.size) {
      const [[name, value]] = unsent;
      const response = await post(name, value);
      const isLost = !response || response.status >= 500;
      document.getElementById("door-unsent").hidden = !isLost;
      if (isLost) {
        await new Promise((done) => setTimeout(done, RETRY_MS));
        continue;
      }
      if (unsent.get(name) === value) unsent.delete(name);
      if (response.status === 204) {
        saved.set(name, { value, savedAt: performance.now() });
      } else {
        document.getElementById("door-refused").hidden = false;
        buttons(list()).filter((button) => button.name === name).forEach((button) => show(button, !value));
      }
      showOwnTicks();
    }
    isSending = false;
  }

  function post(name, value) {
    const body = new URLSearchParams(new FormData(list()));
    body.set(name, value ? "yes" : "no");
    const how = { method: "POST", body, headers: { "X-Live": "1" }, redirect: "manual", signal: abortAfter(PATIENCE_MS) };
    return fetch(list().action, how).catch(() => null);
  }

  function stored() {
    try {
      return JSON.parse(sessionStorage.getItem(STORE)) ?? [];
    } catch {
      return [];
    }
  }

  addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());
  showOwnTicks();
  send();
})();
