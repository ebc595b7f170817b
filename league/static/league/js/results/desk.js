// A pile of slips without the mouse: table, Enter, scores, Enter.

import { ask, keepLooking } from "./connection.js";

const form = document.getElementById("slips");

function showWhoSitsThere() {
  const typed = form.elements.table.value.trim();
  const isMeant = ({ dataset }) => dataset.match === typed || Number(dataset.table) === Number(typed);
  const table = [...document.querySelectorAll("[data-names]")].find(isMeant);
  form.elements.seated.value = table ? table.dataset.names : "";
}

if (form) {
  const { table, totals } = form.elements;
  table.addEventListener("input", showWhoSitsThere);
  table.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !table.value) return;
    event.preventDefault();
    totals.select();
  });
  document.addEventListener("clubnight:live", showWhoSitsThere);
  showWhoSitsThere();
  form.querySelector("[autofocus]")?.select();
}

// A desk that was opened before the first round has no form yet, and so nothing typed to lose.
function getFormFrom(page) {
  if (!form && page?.getElementById("slips")) location.reload();
}
document.addEventListener("clubnight:live", ({ detail }) => getFormFrom(detail));

// A pass doesn't open a members-only tournament's events, so its desk asks now and then.
if (document.querySelector("#desk[data-poll]")) {
  keepLooking(async () => {
    const url = new URL(location);
    url.searchParams.set("since", document.getElementById("desk").dataset.version);
    const answer = await ask(url);
    if (answer?.status === 404) return location.assign(location.pathname); // the pass is over
    getFormFrom(answer?.page);
    const fresh = answer?.page.getElementById("desk");
    if (fresh) document.getElementById("desk").replaceWith(fresh);
  });
}
