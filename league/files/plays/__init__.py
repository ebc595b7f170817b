"""A club's log of plays of many games: a BG Stats export, or a table with a game column."""

from league.files.plays.reader import read_plays
from league.files.plays.records import PlayRow, PlaysFile, PlaySide

__all__ = ["PlayRow", "PlaySide", "PlaysFile", "read_plays"]
