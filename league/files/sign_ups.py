"""Sifts a list of people down to those who signed up, and names all that it leaves out.

Whatever the organiser ticked or retyped is taken as it stands.
"""

import re
from dataclasses import replace

from gameplugins.contract import _
from league.files.chatter import (
    Aside,
    aside,
    aside_within,
    has_letters,
    is_also_a_name,
    is_nobody,
    is_remark,
    is_sentence,
    is_title,
    without_remarks,
)
from league.files.errors import quoted
from league.files.headings import ColumnRole, heading, words
from league.files.layout import TableLayout
from league.files.opening import is_footer
from league.files.outline import GridRow
from league.files.people import ADDRESS, LIST_MARK, NAME_ROLES

_TITLE = re.compile(
    r"\b(aanmeldingen|inschrijvingen|deelnemers|\w*lijst|sign ?ups|participants"
    r"|inscripciones|inscritos|participantes|apuntados|lista(do)? de)\b"
)
_ATTENDING = re.compile(
    r"rsvp|attending|coming|going|aanwezig|komt|doet mee|speelt mee"
    r"|(are you (coming|attending|playing)|will you (attend|come|play|be)"
    r"|can you (attend|come|make)|kom je|doe je mee|speel je mee|ben je (erbij|aanwezig))\b.*"
    r"|asiste|asistencia|viene|(vienes|asistiras|vas a (venir|asistir|jugar))\b.*"
)
_NO = re.compile(r"(no|nee|n|false|onwaar|falso)( .*)?")
YES = re.compile(r"x|y|j|yes|ja|true|waar|si|s|verdadero|1")


def sift(layout: TableLayout) -> None:
    """Call it once the columns are settled. It leaves in `body` the rows of those who take part."""
    sieve, kept = _Sieve(layout), []
    for position, row in enumerate(layout.body):
        if sifted := sieve.sift(row, position):
            kept.append(sifted)
    layout.body = kept


class _Sieve:
    def __init__(self, layout: TableLayout) -> None:
        self.layout = layout
        self.names = layout.having(*NAME_ROLES)  # none in a list without headings
        self.whole_names = layout.having(ColumnRole.PLAYER)
        self.headings = top = layout.heading_row or GridRow(0, ())
        self.is_chat = len(top.filled) < 2 and not _is_plain_column(layout)
        self.section = aside(top.filled[0]) if len(top.filled) == 1 else None
        self.titles = {*map(words, top.filled), "naam", "name", "nombre"}
        self.flags = {n: found for n, cell in enumerate(top.cells) if (found := aside(cell))}
        self.attending = [n for n, x in enumerate(top.cells) if _ATTENDING.fullmatch(words(x))]
        self.start = 0 if layout.heading_row or layout.chosen else _start_of_list(layout.body)
        self.said: dict[str, Aside | None] = {}  # a status column repeats a few words

    def sift(self, row: GridRow, position: int) -> GridRow | None:
        is_wanted = self.layout.is_ticked(row)
        if not is_wanted and (position < self.start or self._is_label(row)):
            self.layout.skip(row, note=_("No name"))
            return None
        bare, remarks = self._without_remarks(row)
        if not is_wanted and self._is_no_name(row, bare):
            self.layout.skip(row, note=_("No name"))
            return None
        reasons = (*map(aside_within, remarks), self._status(bare), self.section)
        reason = next(filter(None, reasons), None)
        if reason and not is_wanted:
            names = " ".join(filter(has_letters, (bare[n] for n in self._name_cells(bare))))
            message = _("%(name)s is left out (%(reason)s).")
            about = {"name": quoted(names or row.filled[0]), "reason": reason.label.lower()}
            self.layout.skip(row, message % about, reason.label)
            return None
        if told := [each for each in remarks if any(map(str.isalnum, each))]:
            message = _("%(text)s is not taken as part of the name.")
            self.layout.warn(row, message % {"text": quoted(" ".join(told))})
        if any("\ufffd" in bare[n] for n in self._name_cells(bare)):
            self.layout.warn(row, _("A letter was lost when this file was saved. Retype the name."))
        return bare

    def _name_cells(self, row: GridRow) -> list[int]:
        return self.names or [n for n, cell in enumerate(row.cells) if cell]

    def _is_label(self, row: GridRow) -> bool:
        """Such as "Reserves:", which holds for the rows below it, up to the next one."""
        texts = {n: cell for n, cell in enumerate(row.cells) if has_letters(cell)}
        if not texts:
            return False
        at = min(texts)
        label = texts[at].strip("*_ ")
        others = [x for n, x in texts.items() if n != at and (n in self.names or not self.names)]
        if not self.names and row.filled[-1].endswith(":"):
            label = " ".join(texts.values())
        elif others:
            return False
        elif not (label.endswith(":") or aside(label)):
            return len(row.filled) == 1 and is_title(label)
        self.section = aside_within(label)
        return True

    def _is_no_name(self, row: GridRow, bare: GridRow) -> bool:
        """A total, the headings of a second table, or a line of prose."""
        texts = [cell for cell in bare.cells if has_letters(cell) and "@" not in cell]
        whole = [bare[n] for n in self.whole_names] if self.names else texts[:1]
        if any(is_footer(text) and not is_also_a_name(text) for text in whole):
            return True
        if len(texts) > 1 and words(texts[0]) in self.titles:
            return len({x.role for x in map(heading, texts) if x and x.exact}) > 1
        if not self.is_chat and len(row.filled) > 1:
            return False
        # With its question mark, which would otherwise make "Who is in?" a doubtful player.
        asks = "?" if row.filled[-1].endswith("?") else "!" if row.filled[-1].endswith("!") else ""
        return is_sentence(" ".join(texts).rstrip("?!") + asks)

    def _status(self, row: GridRow) -> Aside | None:
        for n, cell in enumerate(row.cells):
            if not cell or n in self.names:
                continue
            if n in self.flags and YES.fullmatch(words(cell)):
                return self.flags[n]
            if n in self.attending and _NO.fullmatch(words(cell)):
                return Aside.CANCELLED
            if n in self.attending or _is_about_status(self.headings[n]):
                if cell not in self.said:
                    self.said[cell] = aside(cell)
                if self.said[cell]:
                    return self.said[cell]
        return None

    def _without_remarks(self, row: GridRow) -> tuple[GridRow, list[str]]:
        remarks: list[str] = []
        cells, is_first = list(row.cells), True
        for n in self._name_cells(row):
            if not (text := row[n]):
                continue
            if is_first and self.is_chat and (mark := LIST_MARK.match(text)):
                text = text[mark.end() :]
            if row.cell_key(n) not in self.layout.choices.cells:
                label, colon, rest = text.partition(": ")
                if colon and aside(label):  # "Reserve: Tom"
                    text, remarks = rest, [*remarks, label]
                if (
                    not self.names
                    and "@" not in text
                    and (aside(text) or (not is_first and is_remark(text)))
                ):
                    self.layout.skip_cells(row, [n])
                    text, remarks = "", [*remarks, text]
                elif has_letters(text):
                    address = ADDRESS.search(text) if self.is_chat else None
                    rest = text.replace(address[0], "").strip(" <>,;") if address else text
                    name, said = without_remarks(
                        re.sub(r" ?(<>|\(\))", "", rest), is_chat=self.is_chat
                    )
                    if said or (name != text and not address):
                        text, remarks = f"{name} {address[0]}" if address else name, remarks + said
            cells[n], is_first = text, is_first and is_nobody(text)
        changed = tuple(cells)
        return (row if changed == row.cells else replace(row, cells=changed)), remarks


def _is_plain_column(layout: TableLayout) -> bool:
    """Under "Name", and with no numbering, "1860 München" and "Jan (gast)" are names."""
    marked = sum(bool(LIST_MARK.match(row.filled[0])) for row in layout.body)
    return any(each.plain for each in layout.columns.values()) and 2 * marked <= len(layout.body)


def _is_about_status(title: str) -> bool:
    """Not a question such as "Will you eat with us?", to which "maybe" cancels nothing."""
    return not title or bool(
        re.search(
            r"(?i)status|opmerk|note|remark|comment|bijzonder|type|estado|nota|observ|coment", title
        )
    )


def _start_of_list(rows: list[GridRow]) -> int:
    """The position of the first row after the lines that introduce a list."""
    first = next((n for n, row in enumerate(rows[:5]) if re.match(r"1\b", row.filled[0])), 0)
    if first > 1 and (rows[first - 1].filled[-1].endswith(":") or aside(rows[first - 1].filled[0])):
        first = 0  # perhaps only the reserves are numbered
    return max(first, 1) if rows and _TITLE.search(words(" ".join(rows[0].filled)[:200])) else first
