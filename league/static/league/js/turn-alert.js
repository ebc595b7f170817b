// Tells a player who is looking elsewhere that the table needs them: in the tab's title, and with
// two soft notes if they have switched those on. The server marks such a page with `data-needs-me`.
(() => {
  const POLL_MS = 8000, LATE_MS = 1500, NOTES_HZ = [660, 880], NOTE_SECONDS = 0.16;
  const STORED_AS = "turn-sound";
  const toggle = document.getElementById("sound");
  const tableOf = (page) => page.getElementById("table")?.dataset ?? {};
  let wasNeeded = tableOf(document).needsMe, audio;

  function show(title, { needsMe }) {
    document.title = title;
    if (needsMe && needsMe !== wasNeeded) ring();
    wasNeeded = needsMe;
  }

  // With a short clock live.js follows the match in the background. A long one can wait for this.
  async function poll() {
    const table = tableOf(document);
    if (!document.hidden || !("seated" in table) || "liveHidden" in table) return;
    const html = await fetch(location.href, { headers: { "X-Live": "1" } }).then((page) => page.text()).catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    if (page.getElementById("table")) show(page.title, tableOf(page));
  }

  // A browser may keep sound back until the page is touched, so each touch tries to wake it.
  async function wake() {
    if (!toggle?.checked) return false;
    audio ??= new AudioContext();
    await audio.resume().catch(() => {});
    return audio.state === "running";
  }

  async function ring() {
    const asked = Date.now();
    if (!(await wake()) || Date.now() - asked > LATE_MS) return;
    NOTES_HZ.forEach((pitch, index) => {
      const note = audio.createOscillator(), volume = audio.createGain();
      const start = audio.currentTime + index * NOTE_SECONDS, end = start + 2 * NOTE_SECONDS;
      note.frequency.value = pitch;
      volume.gain.setValueAtTime(0.001, start);
      volume.gain.exponentialRampToValueAtTime(0.3, start + 0.02);
      volume.gain.exponentialRampToValueAtTime(0.001, end);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(end);
    });
  }

  // Where storage is blocked, the switch holds for this page alone.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  if (toggle && window.AudioContext) {
    toggle.closest("label").hidden = false;
    toggle.checked = withStorage((kept) => kept.getItem(STORED_AS)) === "on";
    toggle.addEventListener("change", () => {
      withStorage((kept) => kept.setItem(STORED_AS, toggle.checked ? "on" : "off"));
      ring();
    });
    for (const touch of ["click", "touchend", "keydown"]) document.addEventListener(touch, wake);
  }
  document.addEventListener("clubnight:live", ({ detail: page }) => {
    if (toggle && window.AudioContext) toggle.closest("label").hidden = !page.getElementById("sound");
    show(page.title, tableOf(document));
  });
  setInterval(poll, POLL_MS);
})();
