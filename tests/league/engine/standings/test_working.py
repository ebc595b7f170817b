from league.engine.standings import Comparison, RoundKind, ScoreBasis, explain
from tests.league.engine.standings.evenings import LOWEST, A, B, C, D, evening, settings


def test_every_round_says_what_it_counted_and_why():
    record = evening(
        "A:20 B:130",
        "A:125 C:40",
        "A:bye",
        "A:- B:forfeit",
        "A:forfeit C:-",
        "B:60 C:100",
        direction=LOWEST,
    )

    rounds = explain(record, settings(rank_by="score", score_cap=110), A).rounds

    assert [
        (r.kind, r.opponents, r.place, r.points, r.total, r.score, r.basis) for r in rounds
    ] == [
        (RoundKind.PLAYED, (B,), 1, 1, 20, 20, ScoreBasis.TOTAL),
        (RoundKind.PLAYED, (C,), 2, 0, 125, 110, ScoreBasis.CAPPED),
        (RoundKind.BYE, (), None, 1, None, 65, ScoreBasis.OWN_AVERAGE),
        (RoundKind.WALKOVER, (B,), 1, 1, None, 65, ScoreBasis.OWN_AVERAGE),
        (RoundKind.FORFEIT, (C,), None, 0, None, 110, ScoreBasis.WORST),
        (RoundKind.MISSED, (), None, 0, None, 110, ScoreBasis.WORST),
    ]


def test_partners_are_named_apart_from_opponents():
    (only,) = explain(evening("AC:1 BD:0"), settings(), C).rounds

    assert (only.partners, only.opponents) == ((A,), (B, D))


def test_a_tiebreak_lists_its_opponents_and_marks_the_one_dropped():
    record = evening("A:1 B:0, C:1 D:0", "A:1 C:0", "A:bye")

    (cut,) = explain(record, settings(tiebreaks=["buchholz_cut1"]), A).tiebreaks

    assert cut.value == 1
    assert [(t.round, t.opponents, t.value, t.dropped) for t in cut.terms] == [
        (1, (B,), 0, True),
        (2, (C,), 1, False),
        (3, (), 0, False),
    ]


def test_head_to_head_lists_only_the_matches_against_level_entries():
    record = evening("A:1 B:0", "A:0 C:1, B:1 D:0", "C:1 D:0")

    (duels,) = explain(record, settings(tiebreaks=["head_to_head"]), A).tiebreaks

    assert [(term.opponents, term.value) for term in duels.terms] == [((B,), 1)]


def test_it_names_the_figure_that_decides_against_each_neighbour():
    record = evening("A:9 B:0, C:5 D:0")
    chosen = settings(tiebreaks=["wins", "score_for"])

    assert explain(record, chosen, A).above is None
    assert explain(record, chosen, C).above == Comparison(A, "score_for", 5, 9)
    assert explain(record, chosen, C).below == Comparison(B, "points", 1, 0)
    assert explain(record, chosen, D).above == Comparison(B)
    assert explain(record, chosen, D).below is None


def test_every_kind_and_basis_has_its_own_label():
    assert len({each.label for each in [*RoundKind, *ScoreBasis]}) == len(RoundKind) + len(
        ScoreBasis
    )
