"""Stored ratings against what the confirmed results give."""

import math
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from league.engine.ratings import Career
from league.models import Match, RatingList
from league.queries.rated_results import career_of
from league.services.ratings import careers_from_scratch
from league.services.verification.findings import Finding, Verdict


def check_ratings() -> Iterator[Finding]:
    finished = Match.objects.games().filter(status=Match.Status.FINISHED).order_by()
    played = finished.values_list("club_id", "game").distinct()
    for club, game in sorted({*played, *RatingList.objects.values_list("club_id", "game")}):
        subject = _("Ratings of club %(id)s in %(game)s") % {"id": club, "game": game}
        yield Finding(subject, *_verdict(club, game))


def _verdict(club: int, game: str) -> tuple[Verdict, str]:
    stored = _stored(club, game)
    rebuilt = careers_from_scratch(RatingList(club_id=club, game=game))
    if stored is None or stored != _stored(club, game):
        return Verdict.UNCHECKED, _("They are waiting for a rebuild, or have just changed.")
    if stored.keys() != rebuilt.keys() or not all(_same(stored[x], rebuilt[x]) for x in stored):
        return Verdict.DIFFERS, _("They are not what the results give. Work them out again.")
    return Verdict.SOUND, ""


def _stored(club: int, game: str) -> dict[int, Career] | None:
    rating_list = RatingList.objects.filter(club=club, game=game).first()
    if rating_list is None:
        return {}
    if rating_list.is_outdated:
        return None
    return {each.player_id: career_of(each) for each in rating_list.ratings.all()}


def _same(one: Career, other: Career) -> bool:
    """After a move to another computer, the last digits may differ."""

    def figures(career: Career) -> list[float]:
        days = (figure for day in sorted(career.days.items()) for figure in day)
        return [career.skill.mu, career.skill.sigma, career.peak or 0, *days]

    counts_agree = replace(one, skill=other.skill, peak=other.peak, days=other.days) == other
    return (
        counts_agree
        and len(one.days) == len(other.days)
        and all(map(math.isclose, figures(one), figures(other)))
    )
