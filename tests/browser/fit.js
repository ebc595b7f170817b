// Measures how a page's words and controls lie on the screen. See fit.py.
({ html, mayScroll, mayCut }) => {
  window.opened ??= { body: document.body, lang: document.documentElement.lang };
  if (html) {
    const other = new DOMParser().parseFromString(html, "text/html");
    other.querySelectorAll("noscript").forEach((each) => each.remove());
    other.querySelectorAll("details").forEach((each) => (each.open = true));
    document.documentElement.lang = other.documentElement.lang;
    document.body.replaceWith(other.body);
  } else if (document.body !== opened.body) {
    document.documentElement.lang = opened.lang;
    document.body.replaceWith(opened.body);
  }
  const screen = document.documentElement.clientWidth;
  const named = (box) => [box.localName, ...box.classList].join(".");
  const where = (box) => `${named(box.parentElement.closest("[class], body") ?? box)} ${named(box)}`;
  const boxes = [...document.querySelectorAll("body *")];
  const styles = new Map([document.body, ...boxes].map((box) => [box, getComputedStyle(box)]));
  const around = (box) => (box === document.documentElement ? [] : [box, ...around(box.parentElement)]);
  const faults = new Set();

  if (document.documentElement.scrollWidth > screen + 1) {
    const out = boxes.filter((box) => box.getBoundingClientRect().right > screen + 1 && !box.closest(mayScroll));
    faults.add(`sideways: the page, for ${out.slice(0, 2).map(where).join(" and ")}`);
  }
  for (const box of boxes) {
    const scrolls = box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(styles.get(box).overflowX);
    if (scrolls && !box.matches(mayScroll)) faults.add(`sideways: ${where(box.firstElementChild ?? box)}`);
  }

  const range = document.createRange();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const box = text.parentElement;
    if (!text.data.trim() || box.closest("svg, select, textarea") || !box.getClientRects().length) continue;
    const outer = around(box);
    if (outer.some((each) => styles.get(each).clipPath === "inset(50%)")) continue; // for screen readers
    const edges = outer.find((each) => !/^(inline|contents)$/.test(styles.get(each).display)).getBoundingClientRect();
    // A line may end after a hyphen or a dash.
    for (const { 0: word, index } of text.data.matchAll(/[^\s\-–—]+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const parts = [...range.getClientRects()].filter(({ width }) => width > 0);
      if (parts.some(({ top, height }) => Math.abs(top - parts[0].top) > height / 2)) {
        // No layout can help a word that is wider than the screen inside its narrowest margins.
        const width = parts.reduce((sum, part) => sum + part.width, 0);
        if (width <= 0.9 * screen) faults.add(`broken: "${word}" in ${where(box)}`);
      } else if (parts.some(({ left, right }) => right > edges.right + 2 || left < edges.left - 2) && !box.closest(mayCut)) {
        faults.add(`outside its box: "${word}" in ${where(box)}`);
      }
    }
  }
  return [...faults];
}
