from collections.abc import Sequence


def results_changed(club_id: int, game: str, matches: Sequence[int]) -> None:
    """Inside the transaction in which these matches gained, lost or changed a confirmed result."""
