// Fewer taps on a tournament's pages. Each form works without them.

// In a draft, ticking a second name swaps the two.
document.addEventListener("change", ({ target }) => {
  const form = target.closest("form[data-swap]");
  if (form?.querySelectorAll(":checked").length === 2) form.querySelector("[data-without-script]").click();
});

// data-tick-all="selector" ticks the boxes in it that a search has left, or clears them again.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.tickAll) return;
  const boxes = [...document.querySelectorAll(`${target.dataset.tickAll} label:not([hidden]) input`)];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
});

// Enter in a roster's search box ticks the one name that is left, ready for the next.
document.addEventListener("keydown", (event) => {
  const search = event.target;
  if (event.key !== "Enter" || !search.matches("[data-roster-search]")) return;
  event.preventDefault();
  const left = document.querySelectorAll(`${search.dataset.filter}:not([hidden]) input`);
  if (left.length !== 1) return;
  left[0].checked = true;
  search.value = "";
  search.dispatchEvent(new Event("input", { bubbles: true }));
});

// data-enter="id" makes Enter in its fields press that button, and not the form's first.
document.addEventListener("keydown", (event) => {
  const group = event.target.closest("[data-enter]");
  if (event.key !== "Enter" || !group) return;
  event.preventDefault();
  document.getElementById(group.dataset.enter).click();
});

// Everyone gets the same standings and bracket, so a member's own line and path are marked here.
function markOwnEntry() {
  const entry = document.querySelector("[data-own-entry]")?.dataset.ownEntry;
  if (!entry) return;
  document.querySelector(`.standings a[href$="/entries/${entry}/"]`)?.closest("tr").classList.add("highlight");
  for (const path of document.querySelectorAll(".bracket [data-path]")) {
    const sides = [...path.closest("svg").querySelectorAll(`[data-entries~="${entry}"]`)];
    path.setAttribute("d", sides.map((side) => side.dataset.line).join(""));
    for (const each of [path, ...sides, ...sides.map((side) => side.closest(".box"))]) each.classList.add("followed");
  }
}
document.addEventListener("clubnight:live", markOwnEntry);
addEventListener("load", markOwnEntry);
markOwnEntry();

// On the root, so that it also holds for the parts that live.js swaps in.
document.documentElement.classList.add("scripted");
for (const element of document.querySelectorAll("[data-with-script]")) element.hidden = false;
document.querySelector(".bracket .box.followed")?.scrollIntoView({ block: "nearest" });
