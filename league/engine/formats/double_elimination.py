"""A knockout in which it takes two losses to be out."""

import pydantic

from gameplugins.contract import N_
from league.engine.formats.base import BracketFormat, BracketMatch, DrawInput, Section, TableRules
from league.engine.formats.brackets import (
    Bracket,
    KnockoutSettings,
    Slot,
    contenders,
    first_round,
)
from league.engine.formats.tables import check_entries, check_table_size


class DoubleEliminationSettings(KnockoutSettings):
    grand_final_reset: bool = pydantic.Field(
        True,
        title=N_("Replay the final if the unbeaten side loses it"),
        description=N_("Nobody is then out after only one loss."),
    )


class DoubleElimination(BracketFormat[DoubleEliminationSettings]):
    key = "double_elimination"
    name = N_("Double knockout")
    description = N_("A first loss leads to the losers' bracket, and a second puts you out.")
    settings_type = DoubleEliminationSettings

    def check(
        self, settings: DoubleEliminationSettings, rules: TableRules, entries: int | None
    ) -> None:
        check_table_size(2, rules, "format")
        check_entries(entries, rules, settings.advance)

    def build(
        self, settings: DoubleEliminationSettings, field: DrawInput
    ) -> tuple[BracketMatch, ...]:
        by_seed = contenders(field)
        check_entries(len(by_seed), field.rules, None)
        bracket = Bracket()
        unbeaten, beaten = bracket.halve(1, Section.MAIN, first_round(by_seed))
        waves: list[list[Slot]] = []
        while len(unbeaten) > 1:
            unbeaten, losers = bracket.halve(len(waves) + 2, Section.MAIN, unbeaten)
            waves.append(losers)
        for wave, losers in enumerate(waves, 1):
            beaten, _out = bracket.halve(2 * wave, Section.LOSERS, beaten)
            facing = zip(_crossed(losers, wave), beaten, strict=True)
            slots = [slot for both in facing for slot in both]
            beaten, _out = bracket.halve(2 * wave + 1, Section.LOSERS, slots)
        last = 2 * len(waves) + 2
        finalists = bracket.play(last, Section.GRAND_FINAL, unbeaten[0], beaten[0])
        if settings.grand_final_reset:
            bracket.play(last + 1, Section.RESET, *finalists)
        return bracket.in_order()


def _crossed(losers: list[Slot], wave: int) -> list[Slot]:
    """Sends each wave of losers as far as possible from the earlier ones whom they may have met.

    The first wave changes half, the second quarter, the third both, the fourth eighth, and so
    on: the wave's number in binary, read backwards, says which. Two entries from one part of the
    winners' bracket then can't meet until the losers' has fewer places than it has had waves.
    """
    bits = len(losers).bit_length() - 1
    flip = sum(1 << (bits - 1 - bit) for bit in range(bits) if wave >> bit & 1)
    return [losers[index ^ flip] for index in range(len(losers))]
