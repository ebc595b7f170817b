"""Taking a player out of sign-ups, which hold a name as it was typed, an address and answers."""

from collections import defaultdict
from collections.abc import Collection

from league.models import OutgoingMail, Player, Signup
from league.queries.access import SYSTEM
from league.services.changes import changing
from league.services.people.scrubbing import Scrubber


def erase_from_signups(
    player: Player, alias: str, scrub: Scrubber, addresses: Collection[str]
) -> None:
    """A name that stands for another player stays, and one that stands for nobody is scrubbed."""
    signups = Signup.objects.filter(tournament__club=player.club_id)
    own = signups.filter(links__player=player, links__index=0)
    addresses = {*addresses, *own.values_list("email", flat=True)} - {""}
    ended = defaultdict(list)
    for signup in signups.select_related("tournament").prefetch_related("links__player"):
        names = [
            alias if known == player else name if known else scrub(name)
            for name, known in signup.people
        ]
        before = signup.names, signup.email, signup.answers
        if names != signup.names or signup.email in addresses:
            signup.names, signup.email, signup.answers = names, "", {}
        signup.answers = scrub(signup.answers)
        if (signup.names, signup.email, signup.answers) != before:
            signup.save(update_fields=["names", "email", "answers"])
        if alias in names and signup.entry_id is None:  # or the alias would move up into the draw
            ended[signup.tournament].append(signup.pk)
    for tournament, ids in ended.items():
        with changing(tournament, by=SYSTEM):  # it may have held a place
            signups.filter(pk__in=ids).update(status=Signup.Status.CANCELLED)
    OutgoingMail.objects.filter(club=player.club_id, signup__email="").delete()
