"""Ways to run a competition that suit any game."""

from gameplugins.contract import N_, RuleBook

WEEKLY_CUP = RuleBook(
    "best-of-three",
    N_("Any game: a cup of best of three, a round a week"),
    stages=(
        {
            "format": "round_robin",
            "settings": {
                "groups": 4,
                "advance": 8,
                "best_of": 3,
                "play_by_days": 7,
                "tiebreaks": ["score_difference", "head_to_head"],
                "forfeit_score": [2, 0],
            },
        },
        {
            "format": "single_elimination",
            "settings": {
                "best_of": 3,
                "longer_best_of": 5,
                "longer_rounds": 3,
                "play_by_days": 7,
            },
        },
    ),
)
