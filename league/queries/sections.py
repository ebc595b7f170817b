"""The sections of a field that is split by rating, and the ratings that it is split by."""

from django.db.models import Q
from django.utils.translation import gettext as _

from league.models import Entry, EntryPlayer, Tournament
from league.queries.ratings import club_ratings

TOP = "A"


def sections_of(tournament: Tournament) -> list[Tournament]:
    """All of them, from any one, with the top section first. None if the field is not split."""
    top = tournament.pk if tournament.section == TOP else tournament.follows_id
    if not (tournament.section and top):
        return []
    found = Tournament.objects.filter(Q(pk=top) | Q(follows=top, section__gt=TOP))
    sections = list(found.order_by("section"))
    return sections if len(sections) > 1 else []


def whole_field(tournament: Tournament) -> list[Tournament]:
    """Its sections from the top down, or itself if it is not split."""
    return sections_of(tournament) or [tournament]


def playing_in_other_sections(tournament: Tournament) -> dict[int, str]:
    """Players, with their section's letter. Who has left one section may join another."""
    others = [each for each in sections_of(tournament) if each != tournament]
    members = EntryPlayer.objects.filter(tournament__in=others, entry__status=Entry.Status.ACTIVE)
    return dict(members.values_list("player", "tournament__section"))


def name_with_section(tournament: Tournament) -> str:
    """The top section keeps the event's name, so alone it would seem to be the whole field."""
    if tournament.section != TOP or not sections_of(tournament):
        return tournament.name
    return _("%(tournament)s, section %(letter)s") % {"tournament": tournament, "letter": TOP}


def ratings_for_sections(tournament: Tournament) -> dict[int, int | None]:
    """For each entry, in the order of the seeds: the rating it was given, or else the club's."""
    own = club_ratings(tournament)
    given = tournament.entries.values_list("id", "rating")
    return {entry: own.get(entry) if rating is None else rating for entry, rating in given}
