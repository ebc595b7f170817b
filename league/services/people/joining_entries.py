"""Making one entry of a person's two in one tournament, where its tables still add up."""

from django.db.models import Q
from django.utils.translation import gettext as _

from league.models import Entry, EntryPlayer, Player, Round, Scoresheet, Separation
from league.queries.people.relations import relations_to
from league.services.events import EntriesChanged, emit

Pair = tuple[Entry, Entry]


def double_entries(keep: Player, duplicate: Player) -> list[Pair]:
    """For each tournament that has both: the entry that stays, and the one that goes."""
    members = EntryPlayer.objects.select_related("entry__tournament")
    kept = {each.tournament_id: each.entry for each in members.filter(player=keep)}
    both = members.filter(player=duplicate, tournament__in=keep.entered.values("tournament"))
    return [(kept[each.tournament_id], each.entry) for each in both]


def why_not_joined(stays: Entry, goes: Entry, people: set[Player]) -> str | None:
    words: dict[str, object] = {"tournament": stays.tournament}
    if stays == goes:
        return _("They are partners in %(tournament)s.") % words
    if set(stays.players) - people != set(goes.players) - people:
        return _("They have different partners in %(tournament)s.") % words
    if shared := _rounds_of(stays) & _rounds_of(goes):
        message = _("Both were drawn in round %(round)s of %(tournament)s.")
        return message % (words | {"round": min(shared)})
    groups = dict(stays.stages.values_list("stage", "group"))
    if any(groups.get(x.stage_id, x.group) != x.group for x in goes.stages.all()):
        return _("They are in different groups of %(tournament)s.") % words
    return None


def join_entries(stays: Entry, goes: Entry) -> None:
    """The caller holds the tournament's lock, and has asked `why_not_joined`."""
    _rewrite_ids(stays, goes)
    _move_separations(stays, goes)
    goes.members.all().delete()
    for relation in relations_to(Entry):
        relation.clashes(stays, goes).delete()
        relation.rows(goes).update(**{relation.field: stays})
    statuses = {stays.status, goes.status}
    order = (Entry.Status.DISQUALIFIED, Entry.Status.ACTIVE, Entry.Status.WITHDRAWN)
    stays.status = next(status for status in order if status in statuses)
    stays.seed = min(stays.seed, goes.seed)
    stays.name, stays.team = stays.name or goes.name, stays.team or goes.team
    stays.fixed_table = stays.fixed_table or goes.fixed_table
    stays.categories = list(dict.fromkeys([*stays.categories, *goes.categories]))
    stays.rating = goes.rating if stays.rating is None else stays.rating
    stays.has_arrived |= goes.has_arrived
    stays.has_paid |= goes.has_paid
    stays.save()
    if stays.is_active:  # as after a return, there is nothing left to undo
        stays.vacancies.all().delete()
    goes.delete()
    emit(EntriesChanged(stays.tournament))


def _rounds_of(entry: Entry) -> set[int]:
    seated = entry.seats.values_list("side__match__round__number", flat=True)
    return {*seated, *entry.byes.exclude(round=None).values_list("round__number", flat=True)}


def _move_separations(stays: Entry, goes: Entry) -> None:
    apart = Separation.objects.filter(Q(first=goes) | Q(second=goes))
    others = {pk for pair in apart.values_list("first", "second") for pk in pair}
    apart.delete()
    for other in others - {stays.pk, goes.pk}:
        lower, higher = sorted([stays.pk, other])
        Separation.objects.get_or_create(first_id=lower, second_id=higher)


def _rewrite_ids(stays: Entry, goes: Entry) -> None:
    """Where entries are kept in JSON."""

    def swapped(entries: list[int]) -> list[int]:
        return list(dict.fromkeys(stays.pk if entry == goes.pk else entry for entry in entries))

    for sheet in Scoresheet.objects.filter(match__tournament=goes.tournament_id).only("lineup"):
        if any(goes.pk in side for side in sheet.lineup):
            sheet.lineup = [swapped(side) for side in sheet.lineup]
            sheet.save(update_fields=["lineup"])
    for stage in goes.tournament.stages.all():
        stage.preferred_at_cut = swapped(stage.preferred_at_cut)
        stage.save(update_fields=["preferred_at_cut"])
    for round_ in Round.objects.filter(tournament=goes.tournament_id):
        round_.compromises = [x | {"entries": swapped(x["entries"])} for x in round_.compromises]
        round_.save(update_fields=["compromises"])
