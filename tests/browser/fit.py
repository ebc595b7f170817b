"""Whether a page fits a small phone: no word is broken or cut off, and nothing scrolls sideways."""

from contextlib import contextmanager
from pathlib import Path

LANGUAGES = ("en", "es", "nl")
MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
PHONE = {"width": 360, "height": 740}
SMALL_PHONE = {"width": 320, "height": 640}

# These have two dimensions that both mean something, so each scrolls in a frame of its own:
# a cross table, a bracket, the cells of an uploaded file, the picture of a printed page,
# and the list of a database table in Django's admin.
GRIDS = "textarea, .scroll:has(> .cross, > .file), .bracket .scroll, .paper, #changelist .results"
# With ordinary text a season's sessions scroll too, beside the names.
SIZES = [(PHONE, 100, f"{GRIDS}, .scroll:has(> .season-table)"), (SMALL_PHONE, 200, GRIDS)]
# A line of the big screen ends in an ellipsis.
MAY_BE_CUT = ".screen .listing .who"

FIRST_SCREEN = {"width": 390, "height": 720}
OUT_OF_SIGHT = """(html) => {
  document.body.replaceWith(new DOMParser().parseFromString(html, "text/html").body);
  const controls = document.querySelectorAll("#board :is(button, summary, .pick, .dice, .own)");
  const shown = [...controls].filter((each) => each.checkVisibility() && !each.closest(".recap"));
  const low = shown.filter((each) => each.getBoundingClientRect().bottom + scrollY > innerHeight);
  const words = (each) => `${each.localName}.${each.className} ${each.innerText.slice(0, 30)}`;
  return shown.length ? low.map((each) => `below the fold: ${words(each)}`) : ["no control"];
}"""


class Ruler:
    """Measures the page that is open, without loading it again."""

    def __init__(self, page):
        self.page, self.browser = page, page.context.new_cdp_session(page)

    @contextmanager
    def screen(self, size, text=100):
        """`text` is the reader's own setting, in per cent, which media queries follow too."""
        before = self.page.viewport_size
        self.page.set_viewport_size(size)
        self._set_text(text)
        try:
            yield
        finally:
            self._set_text(100)
            self.page.set_viewport_size(before)

    def _set_text(self, percent):
        sizes = {"standard": 16 * percent // 100, "fixed": 13 * percent // 100}
        self.browser.send("Page.setFontSizes", {"fontSizes": sizes})

    def faults(self, renderings):
        """`renderings` are the page's HTML by language. `None` is the one that was opened."""
        found = []
        # Changing the screen is what takes time, so every language is measured on each in turn.
        for size, text, may_scroll in SIZES:
            with self.screen(size, text):
                for language, html in renderings.items():
                    # The HTML goes in with each measurement, so a live update can't come between.
                    how = {"html": html, "mayScroll": may_scroll, "mayCut": MAY_BE_CUT}
                    faults = self.page.evaluate(MEASURE, how)
                    found += [f"{fault} ({language}, {text}%)" for fault in faults]
        return found

    def controls_out_of_sight(self, renderings):
        """What a player taps on a board, with the dice and their own hand."""
        with self.screen(FIRST_SCREEN):
            return [
                f"{fault} ({language})"
                for language, html in renderings.items()
                for fault in self.page.evaluate(OUT_OF_SIGHT, html)
            ]
