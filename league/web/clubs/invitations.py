from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.models import Invitation, Role
from league.queries.access import clubs_of
from league.services.invitations import invite, open_invitations, revoke_invitation
from league.web.clubs.settings import posted_role
from league.web.shared.links import others_can_connect, qr_code, shared_url
from league.web.shared.problems import reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, player_for


@never_cache
@require_POST
def invite_to_role(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    with reporting(request):
        return _link_page(request, *invite(club, posted_role(request), by=request.user))
    return redirect("club-settings", slug)


@never_cache
@require_POST
def invite_player(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_for(request, pk, Role.ORGANISER)
    with reporting(request):
        made = invite(player.club, Role.MEMBER, player=player, by=request.user)
        return _link_page(request, *made)
    return redirect("player-edit", pk)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    visible = open_invitations().filter(club__in=clubs_of(request.user, Role.ORGANISER))
    invitation = get_object_or_404(visible, pk=pk)
    with reporting(request, _("That link no longer works.")):
        revoke_invitation(invitation, by=request.user)
    return redirect("club-settings", invitation.club.slug)


def _link_page(request: HttpRequest, invitation: Invitation, secret: str) -> HttpResponse:
    """Answers with the link itself: a redirect would have to store its secret somewhere."""
    link = shared_url(request, reverse("invitation", args=[secret]))
    return club_page(
        request,
        "league/clubs/invitation_link.html",
        invitation.club,
        tab="players" if invitation.player else "club-settings",
        invitation=invitation,
        link=link,
        qr=qr_code(link),
        others_can_connect=others_can_connect(request),
    )
