"""Brings the catalogues in line with the strings in the source, and compiles them."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

PROJECT = Path(__file__).resolve().parent.parent
PACKAGES = [folder.parent for folder in PROJECT.glob("gameplugins/*/locale")]
LANGUAGES = sorted(folder.name for folder in PROJECT.glob("league/locale/*/"))
# Babel gives Spanish a third form for whole millions, which no club will count.
PLURALS = {"es": "nplurals=2; plural=(n != 1);"}
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}


def sources() -> dict[Path, list[Path]]:
    """The files that each `locale` folder translates. The app's has what no package's has."""
    found: dict[Path, list[Path]] = {}
    for top in ("league", "templates", "gameplugins"):
        for path in sorted((PROJECT / top).rglob("*")):
            if path.suffix in (".py", ".html", ".txt") and "migrations" not in path.parts:
                home = next((each for each in PACKAGES if each in path.parents), PROJECT / "league")
                found.setdefault(home / "locale", []).append(path)
    return found


def catalogue_path(folder: Path, language: str) -> Path:
    return folder / language / "LC_MESSAGES/django.po"


def marked_in(files: list[Path]) -> Catalog:
    catalogue = Catalog()
    for path in files:
        place = [(path.relative_to(PROJECT).as_posix(), 0)]  # line numbers are never written
        for message, context in _messages(path):
            catalogue.add(message, locations=place, context=context)
    return catalogue


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(folder: Path, language: str, marked: Catalog) -> None:
    path = catalogue_path(folder, language)
    catalogue = Catalog(language, project="Clubnight", fuzzy=False)
    if language in PLURALS:
        catalogue.mime_headers = [("Plural-Forms", PLURALS[language])]
    for each in marked:
        if each.id:
            catalogue.add(each.id, locations=each.locations, context=each.context)
    for known in read(path) if path.exists() else ():
        message = catalogue.get(known.id, known.context) if known.id else None
        if message and message.id == known.id:
            message.string = known.string
    name = Locale(language).english_name
    catalogue.header_comment = f"# {name}, translated by a language model. Corrections are welcome."
    written = BytesIO()
    write_po(written, catalogue, width=0, include_lineno=False)
    # Babel's dates and placeholders for people would only make noise in every diff.
    noise = (b'"POT-', b'"PO-Rev', b'"Last-', b'"Language-Team', b'"Report-', b'"Generated-')
    lines = written.getvalue().splitlines(keepends=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"".join(line for line in lines if not line.startswith(noise)).rstrip() + b"\n"
    )
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def _messages(path: Path) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    code = path.read_text("utf-8")
    if path.suffix != ".py":
        # Django turns a template into calls to gettext amid filler, which must not be indented.
        code = "\n".join(line.strip() for line in templatize(code).splitlines())
    for _line, message, _comments, context in extract("python", BytesIO(code.encode()), KEYWORDS):
        yield message, context


if __name__ == "__main__":
    for locale_folder, its_files in sources().items():
        strings = marked_in(its_files)
        for code in LANGUAGES:
            update(locale_folder, code, strings)
