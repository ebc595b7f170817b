"""Players with a past, from short results files."""

from league.files import read_results
from league.models import Player, Rating, RatingList
from league.queries.access import SYSTEM
from league.services.imports import import_results
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.verification import CHECKS, Verdict
from tests.support.factories import new_tournament


def played(club, *rounds, **fields):
    """A tournament. A round is like "Ada 3, Bo 1 / Cy 2, Di 2", and partners are "Ada+Bo 3"."""
    tournament = new_tournament(club, "manual", game=fields.pop("game", "points"), fields=fields)
    rows = ["round,table,side,player,score"]
    for number, round_ in enumerate(rounds, start=1):
        for table, sides in enumerate(round_.split(" / "), start=1):
            for side, text in enumerate(sides.split(", "), start=1):
                names, score = text.rsplit(" ", 1)
                rows += [f"{number},{table},{side},{name},{score}" for name in names.split("+")]
    import_results(tournament, read_results("\n".join(rows)), by=SYSTEM)
    tournament.refresh_from_db()
    return tournament


def named(name):
    return Player.objects.get(name=name)


def catch_up():
    """What the worker does."""
    for rating_list in rebuilds_owed():
        rebuild_ratings(rating_list.pk)


def assert_verified():
    catch_up()
    findings = [each for check in CHECKS for each in check.run()]
    assert findings
    assert [each for each in findings if each.verdict != Verdict.SOUND] == []


def ratings_in(club):
    assert not RatingList.objects.filter(club=club, is_outdated=True).exists()
    ratings = Rating.objects.filter(player__club=club)
    return {x.player.name: (x.mu, x.sigma, x.played, x.form) for x in ratings}
