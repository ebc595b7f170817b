"""The one way to change a released default: say here why it gave wrong results.

`test_surface.py` names the subject and the setting when it fails. What is already stored keeps
the old default, because an upgrade never moves a published table. Each reason also stands in
docs/operators/upgrading.md.
"""

from tests.released.surface.facts import Correction

CORRECTED_DEFAULTS: list[Correction] = [
    Correction(
        "format round_robin",
        "json.tiebreaks",
        now=["head_to_head", "score_difference"],
        reason="After a withdrawal, Buchholz put an entry above the one that had beaten it.",
    ),
]

# What an empty setting means, and rules that had no setting. No schema shows these.
CORRECTED_RULES = {
    "a round robin's free round": "Its point could beat a latecomer who had no free round.",
    "a round robin's missed round": "It cost the worst score, although the match was made up.",
    "sitting out at mixed tables": "A free win put those who sat out above those who played.",
    "the score against a bye": "An average was counted against the score that the club had set.",
    "unplayed rounds in tie-breaks": "A bye counted as a stronger opponent than a real one.",
    "level without playing": "Someone who had only sat out could lead the table.",
    "forfeits in a bracket": "Sides that stayed away shared a place with those who played.",
    "titles": "Sitting out or staying away could win a tournament.",
    "level teams": "A team that had only sat out could lead one that had won.",
    "a season's champions": "Byes alone could earn a share of the title.",
    "comparing groups": "Groups that ranked by game score were compared by points.",
    "a latecomer's bye": "They arrived, sat out and were given a win.",
}
