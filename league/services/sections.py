"""Splitting a field into sections by rating, and putting it together again.

The tournament keeps the top section, and each other is a tournament that follows it. Entries are
moved and not copied, so that each keeps its id, its sign-up and its marks at the door.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from math import ceil
from string import ascii_uppercase

from django.utils.translation import gettext as _

from league.engine.sections import split_at, split_evenly
from league.errors import Conflict, InvalidInput
from league.models import NAME_LENGTH, Entry, EntryPlayer, HallRules, Signup, Tournament
from league.queries.access import Actor
from league.queries.games import players_per_entry
from league.queries.round_games import stage_table_rules
from league.queries.sections import TOP, ratings_for_sections, sections_of
from league.services.audit import audit
from league.services.categories import CategorySpelling
from league.services.changes import changing
from league.services.drafts import remove_rounds
from league.services.entries import check_field_size
from league.services.seeding import require_current_ratings
from league.services.setups import setup_of
from league.services.stages import StagePlan
from league.services.tournaments import EVENT_DETAILS, create_tournament, delete_tournament

MOST_SECTIONS = 10


def check_splitting(tournament: Tournament) -> None:
    if sections_of(tournament):
        raise Conflict("already_split", _("This field is already split into sections."))
    _require_undrawn([tournament])
    if tournament.is_for_teams():
        raise Conflict("no_ratings", _("Teams have no ratings, so they can't be split by rating."))
    if tournament.entries.filter(rating=None).exists():
        require_current_ratings(tournament)
    if all(rating is None for rating in ratings_for_sections(tournament).values()):
        raise Conflict("no_ratings", _("Nobody who is entered has a rating in this game yet."))


def planned_sections(
    tournament: Tournament, *, count: int | None = None, bounds: Sequence[int] = ()
) -> dict[str, list[int]]:
    """The entries that each section would get, strongest first, by its letter."""
    check_splitting(tournament)
    if count is None and not bounds:
        raise InvalidInput(_("Give a number of sections or ratings to split at."), "count")
    if count is not None and bounds:
        raise InvalidInput(
            _("Give a number of sections or ratings to split at, not both."), "count"
        )
    field = "bounds" if bounds else "count"
    wanted = len(set(bounds)) + 1 if count is None else count
    if not 2 <= wanted <= MOST_SECTIONS:
        raise InvalidInput(_("Make 2 to %(n)s sections.") % {"n": MOST_SECTIONS}, field)
    ratings, per_table = ratings_for_sections(tournament), _entries_at_a_table(tournament)
    out = tournament.entries.exclude(status=Entry.Status.ACTIVE).values_list("id", flat=True)
    for entry in out:  # they stay where they are
        del ratings[entry]
    parts = split_at(ratings, [*{*bounds}]) if bounds else split_evenly(ratings, wanted, per_table)
    sections = dict(zip(ascii_uppercase, parts, strict=False))
    for letter, entries in sections.items():
        if len(entries) < per_table:
            message = _("Section %(letter)s would have too few entries to fill a table.")
            raise InvalidInput(message % {"letter": letter}, field)
    return sections


def split_into_sections(
    tournament: Tournament, *, count: int | None = None, bounds: Sequence[int] = (), by: Actor
) -> list[Tournament]:
    """Drops a draft, and closes the sign-up, which would put everyone in the top section."""
    with changing(tournament, by=by, with_club=True):
        plan = planned_sections(tournament, count=count, bounds=bounds)
        remove_rounds(tournament.rounds.all())
        tournament.section = TOP
        tournament.signup = tournament.signup_settings.as_json() | {"open": False}
        tournament.save(update_fields=["section", "signup"])
        sections, per_table = [tournament], _entries_at_a_table(tournament)
        tables_before = ceil(len(plan.pop(TOP)) / per_table)
        for letter, entries in plan.items():
            sections.append(_new_section(tournament, letter, tables_before, by=by))
            _move(entries, sections[-1])
            tables_before += ceil(len(entries) / per_table)
        audit(by, "tournament.split", tournament, sections=[each.pk for each in sections])
    return sections


def check_rejoining(tournament: Tournament) -> list[Tournament]:
    """Returns the sections."""
    sections = _require_sections(tournament)
    _require_undrawn(sections)
    return sections


def rejoin_sections(tournament: Tournament, *, by: Actor) -> Tournament:
    """Brings every entry back to the top section, which it returns, and deletes the others."""
    with _changing_all(_require_sections(tournament)[:1], by=by):
        top, *lower = check_rejoining(tournament)
        for section in lower:
            with changing(section, by=by):
                entries = list(section.entries.values_list("id", flat=True))
                _hand_over(entries, section, top)
                section.signups.update(tournament=top)
            delete_tournament(section, by=by)
        top.section = ""
        top.save(update_fields=["section"])
        audit(by, "tournament.rejoined", top)
    return top


def move_to_section(entry: Entry, letter: str, *, by: Actor) -> None:
    """For someone who plays up, or a late entry. It drops the drafts of both sections."""
    source = entry.tournament
    target = next((x for x in _require_sections(source) if x.section == letter), None)
    if target is None:
        raise InvalidInput(_("There is no such section."), "section")
    if target != source:
        with _changing_all([source, target], by=by):
            if not source.entries.filter(pk=entry.pk).exists():
                raise InvalidInput(_("Choose entries of this tournament."), "entry")
            _hand_over([entry.pk], source, target)
            entry.tournament = target
            audit(by, "entry.moved", entry, source=source.pk)


@contextmanager
def _changing_all(sections: Sequence[Tournament], *, by: Actor) -> Iterator[None]:
    with ExitStack() as stack:
        for section in sections:
            stack.enter_context(changing(section, by=by, with_club=True))
        yield


def _require_sections(tournament: Tournament) -> list[Tournament]:
    if sections := sections_of(tournament):
        return sections
    raise Conflict("not_split", _("This field is not split into sections."))


def _require_undrawn(sections: Sequence[Tournament]) -> None:
    if any(each.status != Tournament.Status.OPEN for each in sections):
        raise Conflict("already_started", _("Sections are fixed once the first round is out."))


def _entries_at_a_table(tournament: Tournament) -> int:
    first = tournament.stages.get(number=1)
    rules = stage_table_rules(first)
    per_side = first.config.entries_per_side(rules.seats_per_side)
    return first.engine.table_size(first.config, rules) * per_side


def _new_section(top: Tournament, letter: str, tables_before: int, *, by: Actor) -> Tournament:
    """A copy with no entries, whose tables are numbered on from those of the sections above."""

    def further_on(plan: StagePlan) -> StagePlan:
        first_table = plan.settings.get("first_table", 1) + tables_before
        return replace(plan, settings={**plan.settings, "first_table": first_table})

    setup = setup_of(top)
    name = _("%(tournament)s, section %(letter)s")
    room = NAME_LENGTH - len(name % {"tournament": "", "letter": letter})
    section = create_tournament(
        top.club,
        name=name % {"tournament": top.name[:room], "letter": letter},
        stages=[further_on(plan) for plan in setup.stages],
        play_off_of=top.play_off_of,
        by=by,
        **setup.fields,
        **{field: getattr(top, field) for field in (*EVENT_DETAILS, "visibility", "club_session")},
    )
    section.follows, section.section, section.prizes = top, letter, top.prizes
    section.save(update_fields=["follows", "section", "prizes"])
    if rules := HallRules.objects.filter(tournament=top).first():
        rules.pk, rules.tournament = None, section
        rules.save()
    return section


def _hand_over(entries: Sequence[int], source: Tournament, target: Tournament) -> None:
    """Between two sections, either of which may have been changed since the split."""
    _require_undrawn([source, target])
    if len({(x.game, x.mode, players_per_entry(x)) for x in (source, target)}) > 1:
        message = _("These sections no longer play the same game in the same way.")
        raise Conflict("sections_differ", message)
    check_field_size(target.entries.count() + len(entries))
    there = EntryPlayer.objects.filter(tournament=target).values("player")
    if twice := EntryPlayer.objects.filter(entry__in=entries, player__in=there).first():
        message = _("%(player)s is entered in two sections. Remove one of those entries first.")
        raise Conflict("entered_twice", message % {"player": twice.player})
    for section in (source, target):
        remove_rounds(section.rounds.all())
    _respell(entries, target)
    _move(entries, target)


def _respell(entries: Sequence[int], target: Tournament) -> None:
    """Each section may have come to spell a category in its own way."""
    spelling, moving = CategorySpelling(target), list(Entry.objects.filter(pk__in=entries))
    for entry in moving:
        entry.categories = spelling.checked(entry.categories)
    Entry.objects.bulk_update(moving, ["categories"], batch_size=500)


def _move(entries: Sequence[int], target: Tournament) -> None:
    Entry.objects.filter(pk__in=entries).update(tournament=target)
    EntryPlayer.objects.filter(entry__in=entries).update(tournament=target)
    Signup.objects.filter(entry__in=entries).update(tournament=target)
