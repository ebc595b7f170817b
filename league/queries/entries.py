from collections import defaultdict

from django.db.models import Prefetch, Q, QuerySet

from league.engine.names import sort_name
from league.models import Bye, Entry, EntryPlayer, Separation, Stage, StageEntry, Tournament
from league.models.entries import bot_name, joined


def with_players(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.prefetch_related(
        Prefetch("members", EntryPlayer.objects.select_related("player"))
    )


def entries_of(tournament: Tournament) -> QuerySet[Entry]:
    return with_players(tournament.entries.all())


def groups_entries_in_teams(club_id: int) -> bool:
    return Entry.objects.filter(tournament__club=club_id).exclude(team="").exists()


def entry_names(tournament: Tournament) -> dict[int, str]:
    """What `str(entry)` gives for each, without building thousands of models."""
    players = defaultdict(list)
    members = EntryPlayer.objects.filter(tournament=tournament)
    for entry, player in members.values_list("entry_id", "player__name"):
        players[entry].append(player)
    return {
        entry: name or (bot_name(bot) if bot else joined(players[entry]))
        for entry, name, bot in tournament.entries.values_list("id", "name", "bot")
    }


def entry_sort_names(tournament: Tournament) -> dict[int, str]:
    """By its own name if it has one, and otherwise as its first player is sorted."""
    members = EntryPlayer.objects.filter(tournament=tournament).reverse()
    first_players = dict(members.values_list("entry_id", "player__sort_name"))
    return {
        entry: sort_name(name) or first_players.get(entry) or sort_name(bot_name(bot))
        for entry, name, bot in tournament.entries.values_list("id", "name", "bot")
    }


def entries_by_player(tournament: Tournament) -> dict[int, int]:
    members = EntryPlayer.objects.filter(tournament=tournament)
    return dict(members.values_list("player_id", "entry_id"))


def inactive_entries(tournament: Tournament) -> set[int]:
    return set(tournament.entries.exclude(status=Entry.Status.ACTIVE).values_list("id", flat=True))


def entrants_of(stage: Stage) -> list[StageEntry]:
    return list(stage.entrants.select_related("entry"))


def separations_of(tournament: Tournament) -> QuerySet[Separation]:
    """Not those between two sections, which count again if the split is undone."""
    return Separation.objects.filter(first__tournament=tournament, second__tournament=tournament)


def coming_byes() -> QuerySet[Bye]:
    """Those for a round that is not yet drawn, or is still a draft."""
    return Bye.objects.filter(Q(round=None) | Q(round__published_at=None))
