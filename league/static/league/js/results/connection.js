// Asking the server for a page, on wifi that may swallow a request without a word.

const PATIENCE_MS = 10000;
const POLL_MS = 4000;

// The answer with its parsed `page`, or null if the server can't be reached.
export async function ask(url, options = {}) {
  try {
    const response = await fetch(url, { cache: "no-store", signal: abortAfter(PATIENCE_MS), ...options });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const { status, redirected } = response;
    return status >= 500 || status === 429 ? null : { status, redirected, page };
  } catch {
    return null;
  }
}

// Runs `look` every few seconds while the page shows, and at once when it or the network is back.
export function keepLooking(look) {
  const lookIfShown = () => document.hidden || look();
  setInterval(lookIfShown, POLL_MS);
  addEventListener("online", look);
  document.addEventListener("visibilitychange", lookIfShown);
}
