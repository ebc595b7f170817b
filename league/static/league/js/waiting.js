// Moves a job's progress bar, and loads the page again when the job has ended.
// It keeps asking while the server is away, since a job survives a restart.
(() => {
  const PAUSE_MS = 700, TIMEOUT_MS = 15000;
  const bar = document.getElementById("progress");

  async function ask() {
    try {
      const headers = { "X-Progress": "1" };
      const response = await fetch(location.href, { headers, redirect: "manual", signal: abortAfter(TIMEOUT_MS) });
      if (response.status >= 500) return null;
      // The page itself explains a refusal, or asks to sign in.
      return response.ok ? await response.json() : { state: "ended" };
    } catch {
      return null;
    }
  }

  async function follow() {
    const job = await ask();
    if (job?.state === "ended") return location.reload();
    document.documentElement.toggleAttribute("data-offline", !job);
    if (job) document.getElementById("queued").hidden = job.state !== "queued";
    if (job?.total) Object.assign(bar, { max: job.total, value: job.done });
    setTimeout(follow, PAUSE_MS);
  }

  setTimeout(follow, PAUSE_MS);
})();
