// Keeps each <div id="…" data-live="URL of an event stream"> up to date.
//
// An event only says that something changed. The page is then fetched again, and its regions
// are swapped in by id. Before a swap, a region gets a `clubnight:swap` event that its script
// may cancel (detail: the new region); afterwards the document gets `clubnight:live`.
// A region that has no stream gives `data-every`, and is fetched after that many seconds.
// The first region may name a second stream in `data-live-too`, and with `data-live-hidden` the
// page is kept up to date in a background tab as well.
// A region in which someone is typing waits until they leave it. Dispatch `clubnight:refresh`
// on the document to fetch now. <html data-offline> is set while the server can't be reached,
// and <html data-stale> while it answers with a refusal or with another page.
(() => {
  const POLL_MS = 5000, PAUSE_MS = 700, PATIENCE_MS = 15000;
  const regions = () => [...document.querySelectorAll("[data-live]")];
  const streamUrl = () => regions()[0]?.dataset.live;
  const served = new Map(regions().map((region) => [region.id, comparable(region)]));
  const isAsleep = () => document.hidden && !regions()[0]?.hasAttribute("data-live-hidden");
  const wanted = () => [streamUrl(), regions()[0]?.dataset.liveToo, isAsleep()].join();
  let stream, second, poll, lastId, heard, etag, fetching = false, owed = false;
  let isWhole = false; // whether every region is as in the page with that ETag

  function connect() {
    disconnect();
    // Browsers allow six connections to a host, so most tabs hold one only while in view.
    if (isAsleep()) return;
    const seconds = regions()[0]?.dataset.every;
    if (seconds) poll = setTimeout(() => { refresh(); connect(); }, seconds * 1000);
    if (!streamUrl()) return;
    const { liveToo } = regions()[0].dataset;
    if (liveToo) (second = new EventSource(liveToo)).onmessage = () => refresh();
    const source = (stream = new EventSource(streamUrl()));
    source.onmessage = ({ lastEventId, data }) => {
      stopPolling();
      showOffline(false);
      if (lastEventId !== lastId) refresh({ version: JSON.parse(data).version });
      lastId = lastEventId;
    };
    // Until an event comes: the stream was refused, or a proxy is holding it back.
    // A stream fails again sooner than the poll is due, so a failure must not put the poll off.
    const tryAgain = () => {
      poll ??= setTimeout(() => { refresh(); connect(); }, POLL_MS);
    };
    source.onerror = tryAgain;
    tryAgain();
  }

  function disconnect() {
    stopPolling();
    stream?.close();
    second?.close();
  }

  function stopPolling() {
    clearTimeout(poll);
    poll = undefined;
  }

  // Without the version that an event named, the page must be as it is now.
  async function refresh({ version } = {}) {
    heard = version;
    owed = true;
    if (fetching) return;
    fetching = true;
    while (owed && !isAsleep()) {
      owed = false;
      const started = performance.now();
      await fetchAndSwap();
      await sleep(pauseAfter(performance.now() - started));
    }
    fetching = false;
  }

  // A board follows every move. A page that the server renders for one reader eases off when the
  // server is slow. One that it shares has an ETag, and costs it next to nothing.
  function pauseAfter(took) {
    if (streamUrl()?.includes("/matches/")) return 30;
    if (etag) return PAUSE_MS * 0.75 - took;
    return Math.min(10000, PAUSE_MS + 5 * took) * (0.75 + Math.random() / 2);
  }

  async function fetchAndSwap() {
    let page;
    try {
      const headers = { "X-Live": "1" };
      if (heard) headers["X-Live-Version"] = heard;
      if (etag && isWhole) headers["If-None-Match"] = etag;
      const response = await fetch(location.href, { headers, cache: "no-store", signal: abortAfter(PATIENCE_MS) });
      if (response.status >= 500) throw new Error(response.statusText);
      if (response.status === 304) return showOffline(false);
      etag = response.headers.get("ETag");
      page = new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      showOffline(true);
      lastId = etag = undefined;
      if (stream?.readyState === EventSource.OPEN) connect();
      return;
    }
    showOffline(false);
    const isStale = !regions().some(({ id }) => page.getElementById(id));
    document.documentElement.toggleAttribute("data-stale", isStale);
    isWhole = !isStale;
    if (isStale) return;
    const before = wanted();
    for (const region of regions()) swap(region, page.getElementById(region.id));
    document.dispatchEvent(new CustomEvent("clubnight:live", { detail: page }));
    if (wanted() !== before) connect();
  }

  function swap(region, fresh) {
    const asServed = fresh && comparable(fresh); // before a page's script adds to it
    if (!fresh || asServed === served.get(region.id)) return;
    const focused = region.contains(document.activeElement) ? document.activeElement : null;
    if (focused?.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
      focused.addEventListener("blur", () => setTimeout(refresh, 400), { once: true });
      isWhole = false;
      return;
    }
    if (!region.dispatchEvent(new CustomEvent("clubnight:swap", { bubbles: true, cancelable: true, detail: fresh }))) return;
    served.set(region.id, asServed);
    const restore = [
      carryOver(region, fresh, "details", ["open"]),
      carryOver(region, fresh, ".scroll", ["scrollLeft", "scrollTop"]),
    ];
    const again = focused && twinOf(focused, fresh);
    region.replaceWith(fresh);
    restore.forEach((step) => step());
    again?.focus({ preventScroll: true });
    document.querySelector("[data-filter]")?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // What the reader has opened or scrolled stays so, by id or else if the page kept its shape.
  function carryOver(region, fresh, selector, properties) {
    const [olds, news] = [region, fresh].map((root) => [...root.querySelectorAll(selector)]);
    const kept = olds.map((old, index) => [
      old.id ? news.find(({ id }) => id === old.id) : olds.length === news.length && news[index],
      Object.fromEntries(properties.map((name) => [name, old[name]])),
    ]);
    return () => kept.forEach(([twin, state]) => twin && Object.assign(twin, state));
  }

  function twinOf(element, root) {
    const same = (other) => ["id", "href", "name", "value"].every((name) => other.getAttribute(name) === element.getAttribute(name));
    return [...root.querySelectorAll(element.localName)].find(same);
  }

  // Each rendering masks the CSRF token anew, which is no change.
  function comparable(region) {
    return region.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  }

  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  const showOffline = (offline) => document.documentElement.toggleAttribute("data-offline", offline);

  document.addEventListener("visibilitychange", () => { lastId = undefined; connect(); });
  document.addEventListener("clubnight:refresh", refresh);
  addEventListener("online", connect);
  addEventListener("offline", refresh);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", connect);
})();
