from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from gameplugins.contract import Score
from league.engine.fixtures import GAMES_WON
from league.engine.formats.base import Section
from league.engine.hand_merging import Row, plain_ids
from league.engine.stored_results import side_result, stored_score
from league.engine.submissions import Submission
from league.models.accounts import User
from league.models.clubs import Club, Player
from league.models.entries import Entry, bot_name, joined
from league.models.sessions import ClubSession
from league.models.tournaments import Mode, Round, Tournament


class MatchQuerySet(models.QuerySet["Match"]):
    """A fixture is a match, and so is each of its games. These say which of them are meant."""

    def meetings(self) -> Self:
        """What a draw made, and what standings count."""
        return self.filter(part_of=None)

    def games(self) -> Self:
        """What players sit down to, and what ratings count."""
        return self.exclude(game=GAMES_WON.key)

    def in_detail(self) -> Self:
        """Each meeting once: as its games if it has any, and otherwise as itself."""
        return self._opened(Q())

    def at_tables(self) -> Self:
        """The same, but a team's card stays whole, since its games are not called to a table."""
        return self._opened(Q(table__isnull=False))

    def _opened(self, shown: Q) -> Self:
        is_game = shown & Q(part_of__isnull=False) & ~Q(status=Match.Status.VOID)
        has_games = Exists(Match.objects.filter(is_game, part_of=OuterRef("pk")))
        is_opened = Q(game=GAMES_WON.key) & ~Q(status=Match.Status.REPORTED) & Q(has_games)
        return self.filter(Q(part_of=None) | is_game).exclude(is_opened)


class Match(models.Model):
    """One table's game. Outside a tournament it has no round and its seats have no entries."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        READY = "ready", _("Ready")
        PLAYING = "playing", _("Playing")
        REPORTED = "reported", _("Reported")
        FINISHED = "finished", pgettext_lazy("a match", "Finished")
        VOID = "void", _("Void")

    TO_BE_PLAYED = (Status.READY, Status.PLAYING)  # at a table, with no result handed in
    AT_A_TABLE = (*TO_BE_PLAYED, Status.REPORTED)
    STILL_OUT = (Status.WAITING, *AT_A_TABLE)

    club = models.ForeignKey(Club, models.CASCADE, related_name="matches", verbose_name=_("club"))
    tournament = models.ForeignKey(
        Tournament,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="matches",
        verbose_name=_("tournament"),
    )
    round = models.ForeignKey(
        Round,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="matches",
        verbose_name=_("round"),
    )
    # Only for a loose match: one in a tournament belongs to the tournament's session.
    club_session = models.ForeignKey(
        ClubSession, models.SET_NULL, null=True, blank=True, related_name="loose_matches"
    )
    part_of = models.ForeignKey(
        "Fixture", models.CASCADE, null=True, editable=False, related_name="games"
    )
    game_number = models.PositiveSmallIntegerField(null=True, editable=False)  # in that, from 1
    table = models.PositiveIntegerField(_("table"), null=True, blank=True)
    game = models.CharField(_("game"), max_length=64)
    game_version = models.PositiveIntegerField(_("version of the game"))
    options = models.JSONField(_("options"))
    mode = models.CharField(_("played"), max_length=16, choices=Mode, default=Mode.TABLE)
    section = models.CharField(
        max_length=16, blank=True, choices=[(each.value, each.value) for each in Section]
    )
    # In a bracket, how many sides win through. A tie across that line has to be decided.
    advancing = models.PositiveSmallIntegerField(default=0)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=1)
    sheet = models.OneToOneField(
        "Scoresheet", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # When it was first confirmed. A correction leaves it, and so the order of play, alone.
    played_at = models.DateTimeField(_("played at"), null=True, blank=True)
    # What the log that it was imported from calls it, so that it isn't added again.
    imported_as = models.CharField(max_length=64, blank=True, editable=False)

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [models.Index(fields=["tournament", "status"])]

    def __str__(self) -> str:
        if self.round and self.table and self.game_number:
            where = {"round": self.round.number, "table": self.table, "game": self.game_number}
            return gettext("Round %(round)s, table %(table)s, game %(game)s") % where
        if self.round and self.table:
            return gettext("Round %(round)s, table %(table)s") % {
                "round": self.round.number,
                "table": self.table,
            }
        return gettext("Match %(id)s") % {"id": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    def side_of(self, entry: Entry) -> "Side":
        (side,) = (each for each in self.sides.all() if entry.pk in each.entry_ids)
        return side

    @property
    def is_fixture(self) -> bool:
        """Whether this is a fixture's own match, which counts games and is none itself."""
        return self.game == GAMES_WON.key

    @property
    def is_loose(self) -> bool:
        """Played at a real table outside any tournament, in a session or not."""
        return self.tournament_id is None and self.mode == Mode.TABLE

    @property
    def playing_sides(self) -> list["Side"]:
        """The sides that a scoresheet has a column for."""
        return [side for side in self.sides.all() if not side.is_absent]

    @property
    def entry_ids(self) -> list[list[int]]:
        """Side by side, as a scoresheet's `lineup` keeps them."""
        return [list(side.entry_ids) for side in self.sides.all()]

    @property
    def needs_decision(self) -> bool:
        return self.sheet is not None and bool(self.sheet.undecided)


class Side(models.Model):
    """An entry or drawn partners; in a bracket, whoever takes a place in an earlier match."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="sides")
    index = models.PositiveSmallIntegerField()
    source = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="feeds")
    source_place = models.PositiveSmallIntegerField(null=True, blank=True)
    # Nobody came through its link, or it left a table that plays on without it.
    is_absent = models.BooleanField(default=False)

    class Meta:
        ordering = ["match_id", "index"]
        verbose_name = _("side")
        verbose_name_plural = _("sides")
        constraints = [
            models.UniqueConstraint(fields=["match", "index"], name="one_side_per_index"),
            models.CheckConstraint(
                condition=Q(source=None, source_place=None)
                | Q(source__isnull=False, source_place__isnull=False),
                name="link_is_whole",
            ),
        ]

    def __str__(self) -> str:
        """Empty while nobody sits here. Prefetch for a list: `queries.matches.with_sides`."""
        seats = self.seats.all()
        named = dict.fromkeys(seat.entry_name for seat in seats if not seat.is_anonymous)
        return joined([*named, *(str(seat) for seat in seats if seat.is_anonymous)])

    @property
    def entry_ids(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(s.entry_id for s in self.seats.all() if s.entry_id))

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(seat.player_id for seat in self.seats.all() if seat.player_id)

    @property
    def total(self) -> Score | None:
        sheet = self.match.sheet
        return stored_score(sheet.totals[self.index]) if sheet else None

    @property
    def result(self) -> Score | str | None:
        """To show: the total or, where only places were written down, how the side did."""
        return self.match.sheet.results[self.index] if self.match.sheet else None

    @property
    def verdict(self) -> str:
        """To show beside a total where the totals don't tell at a glance who won."""
        sheet = self.match.sheet
        if sheet is None or self.total is None or sheet.is_only_a_score:
            return ""
        if len(sheet.places) == 1:
            return gettext("Won") if sheet.places[0] == 1 else gettext("Lost")
        is_plain = len(sheet.places) == 2 and "winners" not in sheet.written
        has_won = sheet.places[self.index] == 1 and max(sheet.places) > 1
        return gettext("Won") if has_won and not is_plain else ""

    @property
    def place(self) -> int | None:
        sheet = self.match.sheet
        return sheet.places[self.index] if sheet and sheet.is_complete else None

    @property
    def forfeited(self) -> bool:
        sheet = self.match.sheet
        return sheet is not None and self.index in sheet.forfeited

    @property
    def resigned(self) -> bool:
        sheet = self.match.sheet
        return sheet is not None and self.index in sheet.resigned


class Seat(models.Model):
    side = models.ForeignKey(Side, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()  # within the side
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="seats")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="seats")
    bot = models.CharField(_("bot"), max_length=64, blank=True)
    is_anonymous = models.BooleanField(_("anonymous"), default=False)  # someone on no roster

    class Meta:
        ordering = ["side_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["side", "position"], name="one_seat_per_position"),
            models.CheckConstraint(
                condition=Q(player__isnull=False)
                | ~Q(bot="")
                | Q(entry__isnull=False)
                | Q(is_anonymous=True),
                name="seat_is_taken",
            ),
        ]

    def __str__(self) -> str:
        if self.is_anonymous:
            return gettext("Anonymous")
        if self.bot and not self.player:
            return bot_name(self.bot, self._bot_number())
        return str(self.player or self.entry)

    @property
    def entry_name(self) -> str:
        return self.entry.name if self.entry and self.entry.name else str(self)

    def _bot_number(self) -> int | None:
        """Among the nameless bots of its kind at the table, clockwise, if there are several."""
        seats = (seat for side in self.side.match.sides.all() for seat in side.seats.all())
        alike = [s for s in seats if s.bot == self.bot and not (s.entry and s.entry.name)]
        alike.sort(key=lambda seat: seat.position)
        bots = list(dict.fromkeys(seat.entry_id or seat.pk for seat in alike))
        own = self.entry_id or self.pk
        return bots.index(own) + 1 if len(bots) > 1 and own in bots else None


class Scoresheet(models.Model):
    """One revision of a match's result. A correction is a new one; none is ever rewritten."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="scoresheets")
    number = models.PositiveIntegerField(_("revision"))
    written = models.JSONField(_("as written"))  # a `Submission`
    # Apart from `written`, so that two sides' equal sheets are equal. 0.1.0 stored none.
    hand_ids = models.JSONField(default=list, editable=False)
    # What the game made of it, in the order of the sides. These count, whatever it says later.
    totals = models.JSONField(_("totals"))
    places = models.JSONField(_("places"))
    forfeited = models.JSONField(default=list)  # indexes of sides
    resigned = models.JSONField(default=list)  # those of them that came, and gave up online
    reached = models.JSONField(default=list)  # then the totals of the finished hands, if any
    undecided = models.JSONField(default=list)  # level sides of which not all can go on
    is_complete = models.BooleanField(_("complete"))
    is_confirmed = models.BooleanField(_("confirmed"), default=False)
    is_automatic = models.BooleanField(_("automatic"), default=False)  # a walkover
    lineup = models.JSONField(default=list)  # each side's entries, which a reroute may change
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    author = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("author")
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["match_id", "number"]
        verbose_name = _("scoresheet")
        verbose_name_plural = _("scoresheets")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_sheet_per_number"),
            models.UniqueConstraint(
                fields=["match"], condition=Q(is_confirmed=True), name="one_confirmed_sheet"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Revision %(number)s") % {"number": self.number}

    @property
    def submission(self) -> Submission:
        return Submission.parse(self.written)

    @property
    def results(self) -> list[Score | str | None]:
        sides = range(len(self.totals))
        return [side_result(self.totals, self.places, self.forfeited, side) for side in sides]

    @property
    def is_only_a_score(self) -> bool:
        """Of one side alone, which neither won nor lost."""
        return (
            len(self.places) == 1 and self.totals[0] is not None and "winners" not in self.written
        )

    @property
    def rows(self) -> list[Row]:
        hands = self.written.get("hands") or ()
        return list(map(Row, self.hand_ids or plain_ids(self.number, len(hands)), hands))


class Vacancy(models.Model):
    """A place at a table that an entry gave up by leaving, kept until it returns."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="vacancies")
    side = models.ForeignKey(Side, models.CASCADE, related_name="vacancies")
    index = models.PositiveSmallIntegerField()  # the side's, before it was moved to the end
    # What had been written down by then.
    sheet = models.ForeignKey(Scoresheet, models.CASCADE, null=True, blank=True, related_name="+")
    # Who took the seat, in place of sitting out. Without one, the side forfeits.
    replacement = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="+")
    replacement_had_bye = models.BooleanField(default=True)  # a latecomer had none
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["entry", "side"], name="vacated_once")]

    def __str__(self) -> str:
        return str(self.entry)
