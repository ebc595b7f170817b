"""What solo scores, co-operative games and plays without figures earn in a season."""

from league.engine.submissions import Submission
from league.queries.access import SYSTEM
from league.services.seasons.tables import add_table
from league.services.sessions.loose_matches import log_play
from league.services.sessions.solo_scores import record_solo_scores
from tests.support.seasons import ids, in_words, load, loose, new_season, new_session


def play(session, *sides, options=None, **result):
    seated = [ids(session.club, names) for names in sides]
    how = {"result": Submission.parse(result), "date": session.date, "options": options}
    log_play(session.club, "points", seated, by=SYSTEM, **how)


def test_a_play_without_figures_leaves_an_own_average_alone(club):
    season = new_season(club, points_by="own_average")
    first, second = new_session(season), new_session(season, 1)
    loose(first, Ada=100)
    loose(second, Ada=110)
    play(second, "Ada", winners=[0])
    play(second, "Ada", "Bram", winners=[0])

    assert in_words(season) == "1 Ada 10, – Bram 0"


def test_a_play_without_figures_is_no_nought_where_low_scores_win(club):
    season, low = new_season(club, points_by="score"), {"winner": "lowest"}
    session = new_session(season)
    loose(session, options=low, Ada=20, Bram=30)
    play(session, "Cleo", options=low, winners=[])

    assert in_words(season) == "1 Ada 20, 2 Bram 30, 2 Cleo 30"


def test_only_a_contest_or_a_solo_score_earns_a_place(club):
    season = new_season(club, points_by="place", place_points=[10, 6, 4])
    first, second = new_session(season), new_session(season, 1)
    loose(first, Ada=3, Bram=1)
    play(first, "Cleo Dev", winners=[0])
    loose(second, Ada=5)
    loose(second, Bram=4)
    play(second, "Cleo Dev", winners=[], totals=[9])

    assert in_words(season) == "1 Ada 20, 2 Bram 12, 3 Cleo 0, 3 Dev 0"


def test_a_list_of_solo_scores_leaves_wins_against_the_game_as_they_are(club):
    session = new_session(new_season(club))
    play(session, "Ada", winners=[0])
    play(session, "Ada", winners=[], totals=[50])

    record_solo_scores(session, "points", {ids(club, "Ada")[0]: [55, 60]}, by=SYSTEM)

    sheets = [(x.sheet.totals, x.sheet.written.get("winners")) for x in club.matches.all()]
    assert sheets == [([None], [0]), ([55], []), ([60], None)]


def test_a_play_joins_its_session_unless_a_table_would_add_up_its_score(club):
    season = new_season(club)
    by_score = {"points_by": "score", "count_friendlies": False}
    add_table(season, name="By score", settings=by_score, by=SYSTEM)
    load(season, "date,round,table,player,score\n2025-09-04,1,1,Ada,9\n2025-09-04,1,1,Bram,6")

    play(season.sessions.get(), "Ada", "Bram", options={"winner": "lowest"}, totals=[1, 2])

    assert in_words(season) == "1 Ada 2, 2 Bram 0"
