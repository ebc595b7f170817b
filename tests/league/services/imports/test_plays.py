import json

import pytest

from league.files import FileTooLarge, UnreadableFile, read_plays
from league.files.plays.sums import worked_out
from league.models import Match, Rating
from league.queries.access import SYSTEM
from league.queries.matches import with_sides
from league.services.club_games import update_game
from league.services.imports import as_json, import_plays
from league.services.people.merging import merge_players
from league.services.people.privacy import anonymise_player
from league.services.players import update_player
from tests.league.files.helpers import SAMPLES

EXPORT = (SAMPLES / "bg-stats.json").read_text(encoding="utf-8")
LOG = """date,game,player 1,score 1,player 2,score 2
2026-03-24,Catan,Ada,10,Mei,7
2026-03-24,Catan,Ada,10,Mei,7
2026-03-31,Azul,Mei,61,Tom,48
"""


def bring(club, content, **how):
    parsed = read_plays(content)
    return as_json(parsed, import_plays(club, parsed, by=SYSTEM, **how))


def edited(change):
    export = json.loads(EXPORT)
    change(export)
    return json.dumps(export)


def test_an_export_keeps_every_shape_of_play(club):
    printed = bring(club, EXPORT.encode("utf-8-sig"))

    assert [(x["date"], x["game"], x["players"], x["winners"]) for x in printed["plays"]] == [
        ("2026-03-24", "Tiles", ["Ilse", "Joris"], ["Ilse"]),
        ("2026-03-24", "Flood", ["Ilse", "Joris", "Kaya"], []),
        ("2026-03-31", "Spies", ["Ilse", "Joris", "Kaya"], ["Kaya"]),
        ("2026-03-31", "Golf Cards", ["Joris"], ["Joris"]),
        ("2026-04-07", "Tiles", ["Kaya"], ["Kaya"]),
    ]
    stored = with_sides(Match.objects.all())
    assert [[(str(x), x.total, x.place) for x in match.sides.all()] for match in stored] == [
        [("Ilse", 21, 1), ("Joris", 17, 2)],
        [("Ilse & Joris & Kaya", None, 2)],
        [("Ilse & Joris", None, 2), ("Kaya", None, 1)],
        [("Joris", -2, 1), ("Anonymous", 8, 2), ("Anonymous", 30, 3)],
        [("Kaya", 44, 1)],
    ]
    assert [player.name for player in club.players.all()] == ["Ilse", "Joris", "Kaya"]
    assert club.games.get(name="Flood").is_cooperative


def test_a_second_import_adds_nothing_even_after_renames(club):
    preview = bring(club, EXPORT, dry_run=True)
    assert bring(club, EXPORT) == preview
    club.players.filter(name="Ilse").update(name="Ilse Vink")
    update_game(club.games.get(name="Tiles"), name="Mosaic", by=SYSTEM)

    again = bring(club, EXPORT)

    assert (again["unchanged"], any(again["created"].values())) == (5, False)


def test_the_winner_s_flag_goes_against_the_scores_and_nobody_need_win(club):
    def change(export):
        first, second = export["plays"][0]["playerScores"]
        first["winner"], second["winner"] = False, True
        export["plays"][3]["playerScores"][0]["winner"] = False

    plays = bring(club, edited(change))["plays"]

    assert (plays[0]["winners"], plays[3]["winners"]) == (["Joris"], [])
    assert Match.objects.count() == 5


def test_a_play_that_can_t_be_kept_is_named_and_the_others_are(club):
    def change(export):
        export["plays"][0]["playerScores"] += [{"playerRefId": 4}] * 19
        export["plays"][1]["playerScores"] = []
        export["plays"][3]["playerScores"] += [{"playerRefId": 4, "score": 50}] * 17

    printed = bring(club, edited(change))

    assert printed["created"]["results"] == 3
    assert "Play 2: It has no players. This play is left out." in printed["warnings"]
    assert "Play 1: A play has at most 20 people. This play is left out." in printed["warnings"]


def test_a_log_gives_each_game_its_ratings_and_identical_rows_are_separate_plays(club):
    assert bring(club, LOG)["created"]["results"] == 3

    longer = bring(club, LOG + "2026-03-24,catan,Mei,10,Ada,9\n")

    assert (longer["created"]["results"], longer["unchanged"]) == (1, 3)
    rated = Rating.objects.filter(rating_list__game=club.games.get(name="Azul").key)
    assert sorted(rated.values_list("player__name", flat=True)) == ["Mei", "Tom"]


def test_a_log_with_no_dates_is_recognised_again(club):
    undated = "\n".join(line.partition(",")[2] for line in LOG.splitlines())
    bring(club, undated)
    Match.objects.update(played_at="2020-01-01T20:00Z")

    assert bring(club, undated)["unchanged"] == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[" * 500_000, "nested too deeply"),
        ('{"plays": [], "x": ' + '{"a":' * 5000, "nested too deeply"),
        (EXPORT[:900], "damaged or cut off"),
        ('{"members": []}', "no BG Stats export"),
        (edited(lambda x: x["plays"][2].update(gameRefId=[])), r"at plays\.2\.gameRefId"),
        (edited(lambda x: x["plays"].clear()), "has no plays"),
        (edited(lambda x: x["games"].clear()), r"None of .* Play \d+: Its game is not in"),
        (edited(lambda x: [y.update(ignored=True) for y in x["plays"]]), "None of .* ignores"),
        ("date,player 1,score 1,player 2,score 2\n2026-03-24,A,1,B,0", "which game"),
    ],
    ids=lambda value: value[:20],
)
def test_another_file_is_refused_for_its_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_plays(content)


def test_an_oversized_export_is_refused():
    with pytest.raises(FileTooLarge):
        read_plays(EXPORT.encode() + b" " * 11_000_000)


@pytest.mark.parametrize(
    ("text", "value"),
    [("12+9", 21), ("3*(04+1)-2", 13), ("7,5", 7.5), ("-2", -2), ("4+", 4)]
    + [(text, None) for text in ("9**9**9", "1/0", "won", "9999999*9999999", "(" * 99)],
)
def test_a_score_may_be_a_sum(text, value):
    assert worked_out(text) == value


@pytest.mark.parametrize("log", [LOG, "game,players,winner\n" + 'Azul,"Ada, Mei",Mei\n' * 2])
@pytest.mark.parametrize("change", ["rename", "merge", "erase"])
def test_a_log_is_recognised_after_a_player_and_a_game_got_other_names(club, log, change):
    count = bring(club, log)["created"]["results"]
    ada = club.players.get(name="Ada")
    if change == "rename":
        update_player(ada, name="Ada Okafor", by=SYSTEM)
    elif change == "merge":
        merge_players(club.players.create(name="A. Okafor"), ada, by=SYSTEM)
    else:
        anonymise_player(ada, by=SYSTEM)
    update_game(club.games.get(name="Azul"), name="Tiles", by=SYSTEM)

    again = bring(club, log)

    assert (again["unchanged"], any(again["created"].values())) == (count, False)
    assert any(x.startswith("“Ada” is taken as") for x in again["warnings"])


def test_an_export_s_new_plays_go_to_a_player_who_was_renamed(club):
    bring(club, edited(lambda export: export["plays"].pop(1)))
    club.players.filter(name="Ilse").update(name="Ilse Vink")

    created = bring(club, EXPORT)["created"]

    assert (created["results"], created["players"]) == (1, 0)


def test_a_newcomer_on_a_stored_day_is_new(club):
    bring(club, LOG)
    created = bring(club, LOG + "2026-03-24,Catan,Bo,10,Mei,7\n")["created"]

    assert (created["results"], created["players"]) == (1, 1)


def test_nobody_joins_the_club_for_a_play_that_is_left_out(club):
    crowd = ", ".join(f"Guest {n}" for n in range(21))
    bring(club, f'game,players,winner\nGo,"Ada, Mei",Mei\nWolves,"{crowd}",Guest 1')

    assert club.players.count() == 2


def test_a_log_s_winner_goes_against_its_scores(club):
    log = "game,player 1,score 1,player 2,score 2,winner\n" + "Go,Ada,9,Mei,1,Ada\n" * 2

    plays = bring(club, log + "Go,Ada,9,Mei,1,Mei")["plays"]

    assert [each["winners"] for each in plays] == [["Ada"], ["Ada"], ["Mei"]]


def test_a_cell_of_those_who_were_beaten_names_each_of_them(club):
    (play,) = bring(club, 'game,winner,others\nGo,Bo,"Ada, Mei"')["plays"]

    assert (play["players"], play["winners"]) == (["Bo", "Ada", "Mei"], ["Bo"])
