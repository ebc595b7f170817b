// Makes a board quick: moves without a reload, clocks on the server's time, and news read aloud.
// live.js redraws the table. Everything here is a comfort: the form works without it.
(() => {
  const RETRY_MS = [300, 1000, 2000, 3000, 5000, 5000, 5000, 5000];
  const find = (id, page = document) => page.getElementById(id);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const position = (root) => root.querySelector("#board")?.dataset.position;
  const words = find("play-words").dataset;
  let serverAhead = -Infinity, hadFocus = false, fading, hushing, lookedAt;
  let { status } = find("table").dataset;
  let told = new Set(news().map(({ id }) => id));

  // Moves

  document.addEventListener("submit", async (event) => {
    const form = event.target, button = submitterOf(form);
    if (form.id !== "board") return;
    event.preventDefault();
    if (!button || form.hasAttribute("aria-busy") || button.matches("[aria-disabled=true]")) return;
    const body = new URLSearchParams(new FormData(form));
    body.set(button.name, button.value);
    if (!isMeant(body)) return;
    form.setAttribute("aria-busy", "true");
    button.classList.add("sent");
    const refusal = await send(form.action, body);
    say(refusal);
    if (refusal) freeBoard();
    document.dispatchEvent(new Event("clubnight:refresh"));
  }, true);

  // A board can have a question asked before a move goes for which nothing is ticked.
  function isMeant(body) {
    if (!body.has("compose")) return true;
    const { type, ...fields } = JSON.parse(body.get("compose"));
    const question = body.get(`${type}:if-empty`);
    return !question || Object.keys(fields).some((field) => body.has(`${type}.${field}`)) || confirm(question);
  }

  // Returns why the move failed, or "". The server knows a repeat, so trying again is safe.
  async function send(url, body) {
    for (const wait of RETRY_MS) {
      const refusal = await post(url, body);
      if (refusal !== null) return refusal;
      say(words.retrying);
      await new Promise((done) => setTimeout(done, wait));
    }
    return words.unsent;
  }

  // Returns why it was refused, "" if it wasn't, or null if there was no answer.
  async function post(url, body) {
    try {
      const headers = { Accept: "application/json" };
      const response = await fetch(url, { method: "POST", body, headers, signal: abortAfter(6000) });
      if (response.status === 204) return "";
      if (response.headers.get("Content-Type") === "application/json") return (await response.json()).reason;
      // Signed out, most likely, which the page itself explains best.
      return response.status < 500 ? location.reload() ?? "" : null;
    } catch {
      return null;
    }
  }

  function say(text) {
    find("refusal").textContent = text;
    clearTimeout(fading);
    if (text !== words.unsent) fading = setTimeout(() => (find("refusal").textContent = ""), 12000);
  }

  function freeBoard() {
    find("board")?.removeAttribute("aria-busy");
    all("#board .sent").forEach((button) => button.classList.remove("sent"));
  }

  // Remarks

  document.addEventListener("submit", async (event) => {
    const form = event.target, button = submitterOf(form);
    if (form.id !== "remark") return;
    event.preventDefault();
    if (!button) return;
    const body = new URLSearchParams(new FormData(form));
    body.set(button.name, button.value);
    find("say").open = false;
    find("say").firstElementChild.focus({ preventScroll: true });
    // One try is enough: a remark that comes late is better left unsaid.
    say((await post(form.action, body)) ?? words.unsaid);
    document.dispatchEvent(new Event("clubnight:refresh"));
  }, true);

  // On a phone a remark or an offer may be off the screen, and then it also shows at the top.
  function showIfUnseen({ element, text }) {
    const { top, bottom } = element.getBoundingClientRect();
    if (top >= 0 && bottom <= innerHeight) return;
    find("heard").textContent = text;
    clearTimeout(hushing);
    hushing = setTimeout(() => (find("heard").textContent = ""), 4000);
  }

  // Redrawing

  document.addEventListener("clubnight:swap", (event) => {
    const { target: old, detail: fresh } = event;
    // Only the sand has run, which `tick` shows. A new board could swallow a tap.
    if (timedPosition(old) && timedPosition(old) === timedPosition(fresh)) return event.preventDefault();
    hadFocus ||= old.contains(document.activeElement);
    if (position(old) !== position(fresh)) {
      fresh.classList.add("just-moved");
      return;
    }
    for (const box of all("#board input[id]", old)) {
      const twin = fresh.querySelector(`#${CSS.escape(box.id)}`);
      if (twin) twin.checked = box.checked;
    }
  });

  function timedPosition(root) {
    const deadline = root.querySelector("#board")?.dataset.deadline;
    return deadline && `${position(root)} ${deadline}`;
  }

  document.addEventListener("clubnight:live", ({ detail: page }) => {
    setWatch(page);
    if (hadFocus && document.activeElement === document.body) find("status")?.focus({ preventScroll: true });
    hadFocus = false;
    // The match has begun or ended, which someone who has scrolled down would miss.
    if (status !== find("table").dataset.status) scrollTo(0, 0);
    ({ status } = find("table").dataset);
    announce();
    tick();
  });

  function news() {
    return all("[data-news]").map((element) => ({ element, id: element.dataset.news, text: element.textContent.trim() }));
  }

  // The log has the newest first, and the status stands above it, so this ends with whose turn it is.
  function announce() {
    const items = news();
    const unheard = items.filter(({ id }) => !told.has(id)).reverse();
    told = new Set(items.map(({ id }) => id));
    if (unheard.length) find("announcer").textContent = unheard.map(({ text }) => text).join(" ");
    const said = unheard.filter(({ id }) => id.startsWith("remark.") || id === "rematch").pop();
    if (said) showIfUnseen(said);
  }

  // Clocks

  // A page is always late, so the reading that puts the server furthest ahead is the best one.
  function setWatch(page) {
    const stamp = find("play-words", page)?.dataset.now;
    if (!stamp) return;
    const reading = stamp - Date.now();
    serverAhead = Math.abs(reading - serverAhead) > 20000 ? reading : Math.max(reading, serverAhead);
  }

  function tick() {
    const secondsTo = (stamp) => Math.max(0, (stamp - Date.now() - serverAhead) / 1000);
    for (const clock of all("[data-until]")) {
      const left = Math.ceil(secondsTo(clock.dataset.until));
      if (left < 3600) show(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
      clock.classList.toggle("ticking", left < 3600);
      clock.classList.toggle("urgent", left <= 10);
    }
    const { changesAt } = find("table").dataset;
    if (changesAt && changesAt !== lookedAt && !secondsTo(changesAt)) {
      lookedAt = changesAt;
      document.dispatchEvent(new Event("clubnight:refresh"));
    }
    const board = find("board");
    if (!board?.dataset.timer) return;
    const { timer, deadline, gapEnds, paced } = board.dataset;
    if (deadline) {
      board.style.setProperty("--time-left", Math.min(1, secondsTo(deadline) / timer));
      all("[data-seconds]", board).forEach((figure) => show(figure, String(Math.ceil(secondsTo(deadline)))));
    }
    for (const button of all("button[name]", board)) {
      const isPaced = paced.split(" ").includes(JSON.parse(button.value).type);
      if (isPaced && secondsTo(gapEnds || 0) > 0) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    }
  }

  function show(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  setWatch(document);
  tick();
  setInterval(tick, 100);
})();
