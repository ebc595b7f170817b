"""Every route, with every method, as every role."""

import pytest
from django.urls import URLResolver, get_resolver, resolve

from league.models import ApiToken, Invitation, PlayState, Season, Tournament, User
from tests.access.table import LINES, OUTSIDERS, ROLES, Line

pytestmark = pytest.mark.django_db

METHODS = {"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}
# Their holder may see the match or the sessions, whoever else may.
LINKS = {
    "code",
    "pass_secret",
    "calendar_key",
    "clock_key",
    "captain_secret",
    "team_calendar_key",
    "signup_token",
    "sign_secret",
}


@pytest.fixture(scope="module")
def secrets(site):
    """Texts, each with the roles that may read it."""
    club = site.club
    stored = [
        *User.objects.values_list("password", flat=True),
        *ApiToken.objects.values_list("digest", flat=True),
        *Invitation.objects.values_list("digest", flat=True),
        *PlayState.objects.filter(match__club=club.club)
        .exclude(match__in=[club.finished, club.given_up])
        .values_list("secret", flat=True),
    ]
    return {
        **dict.fromkeys([*stored, club.token_secret], ()),
        club.invitation_secret: (),
        club.hush: ROLES[3:],
        club.code: ROLES[4:],
        club.sign_secret: ROLES[4:],
        club.pass_secret: ROLES[5:],
        club.signup_token: ROLES[5:],
        club.captain_secret: ("member", *ROLES[5:]),  # the member is that captain
        f"@{club.slug}.example": ROLES[5:],
    }


def leaks(site, secrets, line, role, answer):
    text, own = answer.text, site.users.get(role)
    if own:
        text = text.replace(own.email, "")
    held = [site.blanks[name] for name in line.names]
    if {"pass_secret", "calendar_key", "captain_secret"} & line.names:
        held.append(site.club.hush)
    return [
        f"shows {secret}: …{text[max(0, text.index(secret) - 60) :][:100]!r}"
        for secret, readers in secrets.items()
        if role not in readers and secret not in held and secret in text
    ]


def faults_in(line, role, answer):
    if answer.status >= 500:
        yield "fails"
    if "Content-Security-Policy" not in answer.headers:
        yield "has no policy"
    if role not in line.allowed:
        if answer.changed:
            yield "writes for someone who may not"
        # Another club's owner is shown the admin's form or list again, with nothing of ours.
        hidden = line.is_admin and role == "rival" and (line.body or answer.notices)
        if not (answer.is_refused or hidden):
            yield "is not refused"
    elif answer.is_refused:
        yield "is refused"
    elif line.must_write:
        if not answer.changed:
            yield "does nothing, so the table's body proves nothing"
    elif line.method == "GET":
        logged = {"league_auditevent"} if line.verb == "GET!" else set()
        if answer.changed != logged:
            yield "writes"


def all_routes(patterns, before=""):
    for each in patterns:
        route = URLResolver._join_route(before, str(each.pattern))
        if isinstance(each, URLResolver):
            yield from all_routes(each.url_patterns, route)
        else:
            yield route


def lines_by_route(site):
    routes = {}
    for line in LINES:
        routes.setdefault(resolve(site.blanks.fill(line.path).split("?")[0]).route, []).append(line)
    return routes


@pytest.mark.slow
def test_the_table_knows_every_route(site):
    assert set(all_routes(get_resolver().url_patterns)) - set(lines_by_route(site)) == set()


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.slow
def test_each_role_can_do_what_the_table_allows_and_no_more(site, secrets, walk, role):
    found = []
    for line, answer in walk(role).items():
        faults = [*faults_in(line, role, answer), *leaks(site, secrets, line, role, answer)]
        found += [f"{line} {fault} ({answer})" for fault in faults]

    assert not found, "\n".join(found)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.slow
def test_a_method_that_the_table_does_not_list_is_refused(site, secrets, role):
    """HEAD is a GET without the body, so it is tried only by those who may not GET."""
    found = []
    for lines in lines_by_route(site).values():
        read = next((each for each in lines if each.method == "GET"), None)
        may_read = read is not None and role in read.allowed
        for method in METHODS - {each.method for each in lines} - ({"HEAD"} if may_read else set()):
            line = Line(method, (read or lines[0]).path, "nobody")
            answer = site.follow(line, role)
            faults = leaks(site, secrets, line, role, answer)
            if answer.status >= 500 or answer.changed:
                faults.append("fails or writes")
            # The admin answers a form that it has no use for as it would a GET.
            if not (answer.is_refused or (line.is_admin and (may_read or answer.status == 302))):
                faults.append("is not refused")
            found += [f"{line} {fault} ({answer})" for fault in faults]

    assert not found, "\n".join(found)


@pytest.mark.parametrize("role", OUTSIDERS)
@pytest.mark.slow
def test_a_club_that_is_all_members_only_shows_outsiders_just_its_name(site, role):
    Tournament.objects.update(visibility=Tournament.Visibility.MEMBERS)
    Season.objects.update(is_public=False)
    found = []
    for line in LINES:
        names = line.names
        if role in line.allowed and not line.is_admin and not names & LINKS:
            answer = site.follow(line, role)
            names_a_row = bool(names & set(site.blanks.ids))
            if f"of{site.club.slug}" in answer.text or (names_a_row and not answer.is_refused):
                found.append(f"{line} ({answer})")

    assert not found, "\n".join(found)
