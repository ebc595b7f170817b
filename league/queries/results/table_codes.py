"""A side's code: which side it is, then 40 bits that only this site can work out.

Nothing is stored. The bits are an HMAC of the side and of who sits there, so a slip can be
printed again, and is void as soon as someone else takes the seat.
"""

import re
from dataclasses import dataclass

from django.urls import reverse
from django.utils.crypto import salted_hmac

from league.models import Mode, Side

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
SECRET_LETTERS = 8
LEAST_SIDE_LETTERS = 4
MOST_SIDE_LETTERS = 12
_LOOKALIKES = str.maketrans("OILU", "011V")


@dataclass(frozen=True)
class TableCode:
    letters: str

    def __str__(self) -> str:
        """As it is printed: `7K3M-Q9XD-002F`."""
        return "-".join(re.findall(".{1,4}", self.letters))

    @property
    def path(self) -> str:
        """Put the address for phones in front of this to make the QR code's link."""
        return reverse("slip", args=[str(self)])

    @property
    def side_id(self) -> int:
        number = 0
        for letter in self.letters[SECRET_LETTERS:]:
            number = number * len(ALPHABET) + ALPHABET.index(letter)
        return number


def code_of(side: Side) -> TableCode | None:
    match = side.match
    if not side.player_ids or side.is_absent or not match.tournament_id or match.mode != Mode.TABLE:
        return None
    seating = f"{match.pk} {side.pk} {sorted(side.entry_ids)} {sorted(side.player_ids)}"
    digest = salted_hmac("league.table-code", seating, algorithm="sha256").digest()
    secret = _spelled(int.from_bytes(digest[:5]), SECRET_LETTERS)
    return TableCode(secret + _spelled(side.pk, LEAST_SIDE_LETTERS))


def read_code(typed: str) -> TableCode | None:
    """Forgives case, spaces, dashes and look-alikes. None if it can't be a code at all."""
    letters = re.sub(r"[\W_]", "", typed[:100]).upper().translate(_LOOKALIKES)
    fits = LEAST_SIDE_LETTERS <= len(letters) - SECRET_LETTERS <= MOST_SIDE_LETTERS
    return TableCode(letters) if fits and set(letters) <= set(ALPHABET) else None


def _spelled(number: int, least: int) -> str:
    letters = ""
    while number or len(letters) < least:
        number, digit = divmod(number, len(ALPHABET))
        letters = ALPHABET[digit] + letters
    return letters
