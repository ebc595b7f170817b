// Fetches the page again and replaces one part of it. Each form and link works without this.
//
// The tag that loads this module stands inside the part. A page that was opened before an upgrade
// thus gets the module with the first part that it fetches, and no page runs it twice.
const POLL_MS = 10000;
const TIMEOUT_MS = 15000;
const latest = new Map();

// Gives the fetched page, or nothing. `onFailure` isn't called for a request that a later one overtook.
async function swap(id, url, { onFailure, ...options } = {}) {
  latest.get(id)?.abort();
  const request = new AbortController();
  latest.set(id, request);
  const page = await fetchPage(url, options, request);
  if (latest.get(id) !== request) return;
  const [part, fresh] = [document, page].map((root) => root?.getElementById(id));
  if (!part || !fresh) {
    onFailure?.();
    return;
  }
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  for (const { id } of part.querySelectorAll("details[id][open]")) page.getElementById(id)?.setAttribute("open", "");
  part.replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.title = page.title;
  return page;
}

async function fetchPage(url, options, request) {
  // iOS 15 has no AbortSignal.timeout.
  const timer = setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...options, signal: request.signal });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// data-reshapes="id …" around a form's fields: those parts are drawn anew for what is now chosen.
document.addEventListener("change", ({ target }) => {
  const ids = target.closest("[data-reshapes]")?.dataset.reshapes.split(" ");
  if (!ids) return;
  const body = new URLSearchParams(new FormData(target.form));
  body.set("do", "refresh");
  for (const id of ids) swap(id, location.href, { method: "POST", body });
});

// data-steps="id" around links: they change only that part, and #announcer reads the step out.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-steps] a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const onFailure = () => location.assign(link.href);
  const page = await swap(link.closest("[data-steps]").dataset.steps, link.href, { onFailure });
  if (!page) return;
  history.replaceState(null, "", link.href);
  document.getElementById("announcer").textContent = page.getElementById("announcer").textContent;
});

// data-poll on a part that no event stream covers.
for (const { id } of document.querySelectorAll("[data-poll]")) {
  const later = () => setTimeout(() => swap(id, location.href).finally(later), POLL_MS);
  later();
}
