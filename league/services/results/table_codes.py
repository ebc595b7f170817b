"""Checking a typed code, with a brake on guessing.

A whole hall may share one address, so wrong guesses are counted per side: a few for one
address, and more for all addresses together. Mistyping at one table never stops another.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from league.errors import Refused
from league.models import Side, WrongCode
from league.queries.matches import fresh_match
from league.queries.results.table_codes import TableCode, code_of, read_code
from league.queries.results.writers import CodeHolder

WINDOW = timedelta(minutes=5)
GUESSES_PER_CALLER = 10
GUESSES_PER_SIDE = 100


class UnknownCode(Refused):
    def __init__(self) -> None:
        message = _("This code doesn't open a table. Check it, or ask for a new slip.")
        super().__init__("unknown_code", message)


class TooManyGuesses(Refused):
    wait = int(WINDOW.total_seconds())

    def __init__(self) -> None:
        message = _("Too many wrong codes. Wait five minutes, or take the slip to the desk.")
        super().__init__("too_many_guesses", message)


def check_code(typed: str, *, address: str, known: bool = False) -> CodeHolder:
    """The holder of a right code, whatever the state of its match.

    `known` says that this browser has given this very code before, so it is no guess.
    """
    code = read_code(typed)
    side = code and Side.objects.filter(pk=code.side_id).first()
    if not code or not side:
        raise UnknownCode
    holder = _holder(code, side)
    if not known:
        _count_guess(side, address, is_right=holder is not None)
    if holder is None:
        raise UnknownCode
    return holder


def _holder(code: TableCode, side: Side) -> CodeHolder | None:
    match = fresh_match(side.match_id)
    right = next(code_of(each) for each in match.sides.all() if each == side)
    if right and constant_time_compare(right.letters, code.letters):
        return CodeHolder(code, match)
    return None


@transaction.atomic
def _count_guess(side: Side, address: str, *, is_right: bool) -> None:
    """Past the limit a right code is refused too, or the answer would give it away."""
    caller = salted_hmac("league.wrong-code", address, algorithm="sha256").hexdigest()
    since = timezone.now() - WINDOW
    Side.objects.select_for_update(no_key=True).filter(pk=side.pk).values("pk").first()
    recent = WrongCode.objects.filter(side=side, at__gt=since)
    callers = list(recent.values_list("caller", flat=True))
    if callers.count(caller) >= GUESSES_PER_CALLER or len(callers) >= GUESSES_PER_SIDE:
        raise TooManyGuesses
    if not is_right:
        WrongCode.objects.filter(at__lte=since).delete()
        WrongCode.objects.create(side=side, caller=caller)
