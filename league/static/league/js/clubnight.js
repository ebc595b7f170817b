// Small comforts for every page. Each form and link works without them.

// data-confirm="Question?" on a form or its button asks before it is sent.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}, true);

// A button shows that it is working, and a second tap on slow wifi sends nothing twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.getAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  event.submitter?.classList.add("working");
  setTimeout(() => rest(form), 15000);
});
addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach(rest));

function rest(form) {
  form.removeAttribute("aria-busy");
  form.querySelector(".working")?.classList.remove("working");
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (button) copy(button);
});

// data-copy="#field" data-copied="Copied". The clipboard API needs https, which a hall lacks.
function copy(button) {
  const field = document.querySelector(button.dataset.copy);
  field.select();
  if (!document.execCommand("copy")) return;
  const label = button.textContent;
  button.textContent = button.dataset.copied;
  button.focus();
  setTimeout(() => (button.textContent = label), 2000);
}

// data-filter="selector" on a search box hides the matching elements that lack its text.
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) return;
  const wanted = plain(target.value.trim());
  for (const row of document.querySelectorAll(target.dataset.filter)) {
    row.hidden = !plain(row.dataset.text ?? row.textContent).includes(wanted);
  }
});
