"""When a match's secret, and all that follows from it, may be shown."""

import hashlib

from league.models import OnlineRound, PlayState


def seed_hash(play: PlayState) -> str:
    """SHA-256 of the secret's 32 bytes."""
    return hashlib.sha256(bytes.fromhex(play.secret)).hexdigest()


def waits_for_round(play: PlayState) -> bool:
    """Whether other tables have still to play the same deals."""
    if not play.is_duplicate:
        return False
    return not OnlineRound.objects.filter(round__matches=play.match_id, is_over=True).exists()


def is_open(play: PlayState) -> bool:
    """Whether every match that shares its secret has ended."""
    return not play.is_under_way and not waits_for_round(play)
