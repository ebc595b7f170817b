// A pile of slips without the mouse: table, Enter, scores, Enter.

import { ask, keepLooking } from "./connection.js";

const form = document.getElementById("slips");

function showWhoSitsThere() {
  const number = Number(form.elements.table.value);
  const table = number && document.querySelector(`[data-table="${number}"]`);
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
  form.querySelector("[autofocus]").select();
}

// A pass doesn't open a members-only tournament's events, so its desk asks now and then.
if (document.querySelector("#desk[data-poll]")) {
  keepLooking(async () => {
    const url = new URL(location);
    url.searchParams.set("since", document.getElementById("desk").dataset.version);
    const fresh = (await ask(url))?.page.getElementById("desk");
    if (fresh) document.getElementById("desk").replaceWith(fresh);
  });
}
