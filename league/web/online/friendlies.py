"""A game outside any tournament. Every field has a default, so one tap starts it."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Max, Q
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from gameplugins.contract import Game
from league.engine.online_settings import DAY, MINUTE
from league.models import Club, Role, User
from league.models.entries import bot_name
from league.queries.games import Ruleset, chosen_ruleset
from league.queries.online import bots_of, online_games
from league.services.online.friendlies import call_off_friendly, start_friendly
from league.services.rulebooks.offering import Offer, games_rule_books, saved_by
from league.web.online.times import durations
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, club_for, match_for
from league.web.shared.values_forms import ValuesForm

BOT = "bot:"


class FriendlyForm(forms.Form):
    """Bots start in as many seats as the rules need."""

    def __init__(self, club: Club, me: User, rules: Ruleset, data: QueryDict | None) -> None:
        super().__init__(data)
        game, table = rules.game, rules.table_rules
        needed = table.sides[0] * table.seats_per_side
        players = club.players.filter(user__memberships__club=club).exclude(user=me)
        # Those whom I met last come first, since the page has a button for the first few.
        together = Q(seats__side__match__sides__seats__player__user=me)
        met = Max("seats__side__match", filter=together, default=0)
        people = [(str(p.pk), p.name) for p in players.annotate(met=met).order_by("-met", "name")]
        bots = _bots_by_level(game)
        everyone = [
            (_("Members"), sorted(people, key=lambda each: each[1])),
            (_("Bots, weakest first"), bots),
        ]
        groups: list[Any] = [group for group in everyone if group[1]]
        self.people = people
        middling = bots[len(bots) // 2][0] if bots else ""
        self.fields["seat_2"] = forms.ChoiceField(
            label=_("Your opponent"), choices=groups, initial=middling
        )
        for seat in range(3, max(game.players) + 1):
            self.fields[f"seat_{seat}"] = forms.ChoiceField(
                label=_("Seat %(number)s") % {"number": seat},
                choices=[("", _("Nobody")), *groups],
                initial=middling if seat <= needed else "",
                required=False,
            )
        usual = ("", _("As usual"))
        paces: list[Any] = [usual, *durations(30, 2 * MINUTE, 5 * MINUTE, DAY, 3 * DAY)]
        self.fields["turn_seconds"] = forms.TypedChoiceField(
            label=_("Time for a turn"),
            help_text=_("The usual time is two minutes, or a day against bots."),
            choices=paces,
            coerce=int,
            required=False,
        )

    @property
    def opponents(self) -> list[int | str]:
        chosen = [value for name, value in self.cleaned_data.items() if name.startswith("seat_")]
        return [each.removeprefix(BOT) if BOT in each else int(each) for each in chosen if each]

    @property
    def settings(self) -> dict[str, int]:
        seconds = self.cleaned_data["turn_seconds"]
        return {"turn_seconds": seconds} if seconds else {}


def _bots_by_level(game: Game[Any, Any]) -> list[tuple[str, str]]:
    """A name such as "greedy" doesn't say how strong a bot is."""
    bots, words = bots_of(game.key), _("%(bot)s, level %(level)s of %(levels)s")
    return [
        (BOT + name, words % {"bot": bot_name(name), "level": level, "levels": len(bots)})
        for level, name in enumerate(bots, 1)
    ]


@login_required
def new_friendly(request: SignedInRequest, slug: str) -> HttpResponse:
    """`?game=` picks the game, and `?rulebook=` fills in the house rules."""
    club = club_for(request, slug, Role.MEMBER)
    games = {game.key: game for game in online_games()}
    game = games.get(request.GET.get("game") or next(iter(games), ""))
    if game is None:
        raise Http404
    data = request.POST if request.method == "POST" else None
    books = _rule_books(club, game)
    book = next((each for each in books if each.key == request.GET.get("rulebook")), None)
    chosen = book.setup.options if book else {}
    form = FriendlyForm(club, request.user, chosen_ruleset(game.key, chosen), data)
    options = ValuesForm(game.options_type, data, current=chosen, prefix="options")
    if form.is_valid() and options.is_valid():
        with problems_on(form):
            match = start_friendly(
                club,
                game.key,
                by=request.user,
                opponents=form.opponents,
                options=options.values,
                settings=form.settings,
            )
            return redirect("play", match.pk)
    context = {"games": games.values(), "game": game, "form": form, "options": options}
    context |= {"books": books, "book": book}
    return club_page(request, "league/online/friendly.html", club, tab="club", **context)


def _rule_books(club: Club, game: Game[Any, Any]) -> list[Offer]:
    """None where there is nothing to choose between."""
    offers = [*saved_by(club), *games_rule_books()]
    books = [each for each in offers if each.setup.game == game.key]
    return books if len(books) > 1 else []


@require_POST
@login_required
def call_off(request: SignedInRequest, pk: int) -> HttpResponse:
    with reporting(request):
        call_off_friendly(match_for(request, pk), by=request.user)
    return redirect("play", pk)
