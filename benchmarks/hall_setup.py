"""Views with which `benchmarks.watchers` sets its hall up more quickly than the API would."""

import random

from django.db import transaction
from django.http import HttpRequest, JsonResponse
from django.test import Client
from django.urls import reverse

from league.engine.submissions import Submission
from league.models import Match, Membership, Role, Tournament, User
from league.queries.access import SYSTEM
from league.queries.hall.whereabouts import entered_players
from league.queries.matches import with_sides
from league.services.results.recording import submit_sheet


@transaction.atomic
def enter_results(request: HttpRequest, pk: int) -> JsonResponse:
    for match in with_sides(Match.objects.filter(tournament=pk, status=Match.Status.READY)):
        totals = random.Random(match.pk).sample(range(50), len(match.playing_sides))
        submit_sheet(match, Submission.parse({"totals": totals}), version=match.version, by=SYSTEM)
    return JsonResponse([], safe=False)


@transaction.atomic
def cookies(request: HttpRequest, pk: int) -> JsonResponse:
    """For each player: those of a visitor who has chosen their name, and those of a member."""
    tournament, found = Tournament.objects.get(pk=pk), []
    visitor, member = (Client(headers={"Host": request.get_host()}) for _each in range(2))
    for player in entered_players(tournament):
        visitor.post(reverse("where", args=[pk]), {"player": player.pk})
        player.user = User.objects.create(email=f"player-{player.pk}@example.org")
        player.save()
        Membership.objects.create(club=tournament.club, user=player.user, role=Role.MEMBER)
        member.cookies.clear()
        member.force_login(player.user)
        found.append({"visitor": _cookies_of(visitor), "member": _cookies_of(member)})
    return JsonResponse(found, safe=False)


def _cookies_of(client: Client) -> str:
    return "; ".join(f"{name}={cookie.coded_value}" for name, cookie in client.cookies.items())
