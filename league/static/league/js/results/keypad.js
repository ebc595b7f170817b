// Typing figures with a phone's number keys.

// Those keys have no minus on some phones, so a box that takes one gets a button for it.
export function addSignButtons() {
  for (const box of document.querySelectorAll("input[data-signed]:not(.has-sign)")) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "±", tabIndex: -1 });
    button.setAttribute("aria-label", box.dataset.signed);
    button.addEventListener("click", () => {
      box.value = /^[-−]/.test(box.value) ? box.value.slice(1) : `-${box.value}`;
      box.focus();
    });
    if (!box.parentElement.matches(".keyed")) {
      const wrapper = Object.assign(document.createElement("span"), { className: "keyed" });
      box.replaceWith(wrapper);
      wrapper.append(box);
    }
    box.classList.add("has-sign");
    box.after(button);
  }
}

addSignButtons();

// Enter goes on to the next empty box, and sends the form only from the last.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || !box.matches("input.figure") || !box.value) return;
  const empty = [...box.form.querySelectorAll("input.figure:required")].find((each) => !each.value);
  if (!empty) return;
  event.preventDefault();
  empty.focus();
});
