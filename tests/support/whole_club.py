"""A club with one of everything, made through the services.

Each thing is an attribute, so that a test or a table of routes can name it. Its `member` sits at
every table and the other roles at none. Whatever only members may read is named `hush`.
"""

from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal

from django.contrib.auth.tokens import default_token_generator
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from league.models import Attendance, Club, Membership, PlayState, Role, User
from league.queries.access import SYSTEM
from league.queries.door import sign_secret
from league.queries.matches import fresh_match
from league.queries.online import play_view
from league.queries.results.table_codes import code_of
from league.queries.results.writers import secret_of
from league.queries.sessions.calendar_feed import calendar_key
from league.queries.signups import token_of
from league.queries.teams.calendar_feed import team_calendar_key
from league.queries.teams.captains import captain_secret
from league.services import accounts, entry_changes, hall, ratings, withdrawals
from league.services.club_games import create_game
from league.services.clubs import create_club
from league.services.entries import EntryDetails, add_entries, classify_entries, keep_apart
from league.services.fixtures.deductions import deduct_points
from league.services.invitations import invite
from league.services.jobs.asking import ask_for_review
from league.services.jobs.running import run_job
from league.services.leagues.checks import DivisionPlan
from league.services.leagues.drafting import publish_league
from league.services.leagues.leagues import create_league
from league.services.online import refereeing, tournament_clocks
from league.services.online.friendlies import start_friendly
from league.services.online.remarks import make_remark
from league.services.online.rematches import rematch
from league.services.online.resigning import resign
from league.services.online.scheduling import propose_time
from league.services.online.starting import check_in
from league.services.players import PlayerDetails, add_players
from league.services.prizes import set_prizes
from league.services.results import reporting as hall_rules
from league.services.results.sent_hands import leave_out_hand
from league.services.rulebooks.saving import save_rule_book
from league.services.seasons import roster, seasons, tables
from league.services.sections import split_into_sections
from league.services.sessions import attendance
from league.services.sessions.loose_matches import log_match, strike_match
from league.services.sessions.planning import create_session
from league.services.signups.signing_up import Sender, SignupDetails, add_signup, sign_up
from league.services.stages import close_stage
from league.services.teams import create_team, create_venue
from league.services.tournaments import update_tournament
from league.web.hall.clocks import reading_url
from tests.support.factories import PASSWORD, draw, new_tournament, ready_matches, report
from tests.support.leagues import fixtures_of, teams_of
from tests.support.online import move_if_able


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def kept_for_a_while(django_db_blocker):
    """For a module's or a package's fixture: what it builds lasts for those tests alone."""
    with django_db_blocker.unblock(), rolled_back():
        cache.clear()
        yield


class WholeClub:
    def __init__(self, slug="sixes", *, dress=""):
        """`dress` goes in front of every name and reason."""
        self.slug, self.dress = slug, dress
        self.hush = f"hush{slug}"
        self.club = create_club(f"{dress}The Club", slug=slug, by=SYSTEM)
        self._add_people()
        self._add_seasons()
        self._add_a_night()
        self._add_other_tournaments()
        self._add_prizes_and_sections()
        self._announce_events()
        self._add_online_tournaments()
        self._add_signups()
        self._add_friendlies()
        self._add_leagues()
        self._add_links()
        self._add_a_demo_club()
        ratings.request_rebuild(self.club, by=SYSTEM)
        for rating_list in self.club.rating_lists.all():
            ratings.rebuild_ratings(rating_list.pk)
        self.rating_list = self.club.rating_lists.get(game="points")
        self.rating = self.rating_list.ratings.get(player=self.ann)
        self.logged = self.club.audit_events.first()

    def named(self, word, *, hush=False):
        return f"{self.dress}{word} {self.hush if hush else f'of{self.slug}'}"

    def _add_people(self):
        self.member, self.ann = self._account("ann", Role.MEMBER)
        self.opponent, self.bob = self._account("bob", Role.MEMBER)
        self.cy, self.di = (self._account(name, Role.MEMBER)[1] for name in ("cy", "di"))
        self.scorer = self._account("scorer", Role.SCORER, hush=True)[0]
        self.organiser = self._account("organiser", Role.ORGANISER, hush=True)[0]
        self.owner = self._account("owner", Role.OWNER, hush=True)[0]
        self.ed, self.flo = self._players("ed", "flo")
        self.free, self.spare, *self.shy = self._players("free", "spare", "gus", "hal", hush=True)
        self.membership = self.member.memberships.get()

    def _account(self, name, role, *, hush=False):
        (player,) = self._players(name, hush=hush)
        user = User.objects.create_user(player.email, PASSWORD, name=self.named(name, hush=True))
        Membership.objects.create(club=self.club, user=user, role=role)
        player.user = user
        player.save()
        return user, player

    def _players(self, *names, hush=False):
        people = [
            PlayerDetails(self.named(name, hush=hush), f"{name}@{self.slug}.example")
            for name in names
        ]
        return add_players(self.club, people, by=SYSTEM)

    def _add_seasons(self):
        self.old_season = self._season("Last year")
        past = self._session(self.old_season, days=-30)
        self.done = self._tournament("Done", "round_robin", [self.ann, self.bob], session=past)
        self._play_a_round(self.done, [2, 1])
        seasons.close_season(self.old_season, by=SYSTEM)
        self.private_season = self._season("Ladder", hush=True)
        self.season = self._season("This year")
        self.bonus = seasons.add_adjustment(
            self.season, self.ann, points=Decimal(1), reason=self.named("Tea", hush=True), by=SYSTEM
        )
        self.extra_table = tables.add_table(self.season, name=self.named("Total"), by=SYSTEM)
        self.private_table = tables.add_table(
            self.private_season, name=self.named("Pairs", hush=True), by=SYSTEM
        )
        roster.set_classes(self.season, [{"name": self.named("Top")}], by=SYSTEM)
        self.season_class = self.season.classes.get()
        noted = {"player": self.ann.pk, "season_class": self.season_class.pk}
        roster.note_players(self.season, [noted], by=SYSTEM)
        self.noted = self.season.roster.get()
        self.night = self._session(self.season, days=0)
        self.planned = self._session(self.season, days=7)

    def _season(self, name, *, hush=False):
        name = self.named(name, hush=hush)
        return seasons.create_season(self.club, name=name, is_public=not hush, by=SYSTEM)

    def _session(self, season, *, days):
        date = timezone.now().date() + timedelta(days=days)
        words = {"name": self.named("Drive", hush=True), "place": self.named("Inn", hush=True)}
        return create_session(self.club, date=date, season=season, by=SYSTEM, **words)

    def _add_a_night(self):
        """A round with a table that is playing, one that has reported and one that is done."""
        six = [self.ann, self.ed, self.bob, self.flo, self.cy, self.di]
        self.cup = self._tournament("Cup", "swiss", six, session=self.night, rounds=3)
        entries = list(self.cup.entries.all())
        self.entry, self.other_entry, *_rest, self.excused = entries
        keep_apart(self.entry, self.excused, by=SYSTEM)
        self.round = draw(self.cup, tables=_in_pairs(entries))
        self.table, reported, played = ready_matches(self.cup)
        leave_out_hand(self.table, "unsent", by=self.scorer)
        self.reported = report(reported, totals=[5, 3], by=self.opponent)
        report(played, totals=[1, 2], by=self.scorer)
        penalty = {"side": 0, "points": -1, "reason": self.named("Late", hush=True)}
        why = self.named("Misread", hush=True)
        self.played = report(
            played, totals=[9, 2], adjustments=[penalty], reason=why, by=self.organiser
        )
        entry_changes.award_bye(self.excused, by=SYSTEM)
        hall.start_clock(self.round, minutes=30, by=SYSTEM)
        self.rules = hall_rules.set_hall_rules(self.cup, {"auto_draw": False}, by=SYSTEM)
        attendance.set_attendance(self.night, self.ann, Attendance.Status.PRESENT, by=SYSTEM)
        self.attendance = self.night.attendances.get(player=self.ann)
        self.loose = log_match(self.night, "points", [[self.ann.pk], [self.ed.pk]], by=SYSTEM)
        self.struck_out = log_match(self.night, "points", [[self.ann.pk], [self.ed.pk]], by=SYSTEM)
        strike_match(self.struck_out, by=SYSTEM)
        aside = self._tournament("Aside", "round_robin", six[:2], session=self.night, hush=True)
        self._play_a_round(aside, [4, 3])

    def _add_other_tournaments(self):
        four = [self.ann, self.bob, self.cy, self.di]
        self.fresh = self._tournament("Fresh", "round_robin", [*four, self.ed])
        self.rule_book = save_rule_book(self.fresh, self.named("Rules", hush=True), by=SYSTEM)
        self.game = create_game(self.club, name=self.named("Azul"), by=SYSTEM)
        self.game_key = self.game.key
        self.first, self.second, *_rest, self.withdrawn = self.fresh.entries.all()
        withdrawals.withdraw(self.withdrawn, by=SYSTEM)
        self.drafted = self._tournament("Drafted", "swiss", four, rounds=2)
        self.north, self.east, self.south, self.west = seats = self.drafted.entries.all()
        self.draft = draw(self.drafted, publish=False, tables=_in_pairs(seats))
        self.draft_match = self.draft.matches.first()
        self.bracket = self._tournament("Knockout", "single_elimination", four)
        self.semis = draw(self.bracket)
        walkover = self._tournament("Walkover", "single_elimination", four[:2])
        draw(walkover)
        withdrawals.withdraw(walkover.entries.last(), by=SYSTEM)
        weekly = self._tournament("Weekly", "single_elimination", four, best_of=3, play_by_days=7)
        self.cup_tie = draw(weekly).matches.meetings().first()
        report(ready_matches(weekly)[0], totals=[2, 1])
        self.by_hand = self._tournament("By hand", "manual", [])
        final = [("single_elimination", {})]
        self.halfway, self.ended = (
            self._tournament(name, "swiss", [self.ann, self.bob, self.cy], then=final, advance=2)
            for name in ("Halfway", "Ended")
        )
        self._play_a_round(self.halfway, [1, 1])
        self._play_a_round(self.ended, [1, 1])
        close_stage(self.ended, by=SYSTEM)
        self.level = self.ended.entries.first()
        self.private = self._tournament("Private", "round_robin", self.shy, hush=True)
        self._play_a_round(self.private, [7, 0])
        self.waiting = self._tournament("Waiting", "round_robin", self.shy, hush=True)
        self.stopped_round = draw(self.waiting)
        hall.start_clock(self.stopped_round, minutes=30, by=SYSTEM)
        hall.pause_clock(self.stopped_round, by=SYSTEM)

    def _announce_events(self):
        start = timezone.now() + timedelta(days=7)
        for tournament in (self.cup, self.fresh, self.private):
            words = self.named("Hall", hush=tournament == self.private)
            details = dict.fromkeys(("place", "fee", "description"), words)
            update_tournament(tournament, starts_at=start, by=SYSTEM, **details)

    def _add_prizes_and_sections(self):
        veterans = self.named("Veterans").replace(",", "")  # which would part two categories
        classify_entries(
            self.cup, {x.pk: {"categories": [veterans]} for x in self.cup.entries.all()}, by=SYSTEM
        )
        prizes = [{"share": 100}, {"category": veterans, "thing": self.named("Ham")}]
        set_prizes(self.cup, {"pot": 30, "prizes": prizes}, consolation=None, by=SYSTEM)
        self.split = self._tournament("Split", "swiss", [self.ann, self.bob, self.cy, self.di])
        for tournament in (self.drafted, self.split):
            given = {x.pk: {"rating": 2000 - x.seed} for x in tournament.entries.all()}
            classify_entries(tournament, given, by=SYSTEM)
        split_into_sections(self.split, count=2, by=SYSTEM)
        self.strongest = self.split.entries.first()

    def _add_online_tournaments(self):
        """Duplicate deals: `twin` is over, but `running` is still playing the same ones."""
        four = [self.ann, self.bob, self.cy, self.di]
        online = {"duplicate_deals": True, "play_by_days": 7, "turn_seconds": 3600}
        self.online = self._tournament("Online", "swiss", four, online=online, rounds=2)
        self.online_round = draw(self.online, tables=_in_pairs(self.online.entries.all()))
        self.running, self.twin = ready_matches(self.online)
        for player, match in zip(four, [self.running] * 2 + [self.twin] * 2, strict=True):
            check_in(match, by=player.user)
        refereeing.settle_match(
            self.twin, forfeit=[1], reason=self.named("Rude", hush=True), by=SYSTEM
        )
        while not play_view(self.running, self.member).legal_moves:
            move_if_able(self.running, self.opponent)
        self.play = PlayState.objects.get(match=self.running)
        self.sign_up = self._tournament("Sign-up", "swiss", [], online={})
        self.signed_up = self._tournament("Signed up", "swiss", [self.ann], online={})
        self.pairs = self._tournament("Pairs", "swiss", [], online={}, options={"partners": True})
        tournament_clocks.pause_tournament(self.signed_up, by=SYSTEM)

    def _add_signups(self):
        """An open for pairs with a sign-up of each kind, and one whose sign-up has closed."""
        self.open_cup = self._tournament("Open", "swiss", [], options={"partners": True})
        self.closed_cup = self._tournament("Closed", "swiss", [])
        question, category = self.named("Lunch"), self.dress[:30] + "Over 60"
        settings = {"open": True, "limit": 2, "questions": [question], "categories": [category]}
        update_tournament(self.open_cup, signup=settings, by=SYSTEM)
        settings = self.open_cup.signup_settings

        def signed_up(*names):
            details = SignupDetails(
                [self.named(name) for name in names],
                needs_partner=len(names) == 1,
                email=f"{names[0]}@{self.slug}.example",
                answers={settings.questions[0]: f"{self.dress}soup@{self.slug}.example"},
                category=settings.categories[0],
            )
            return sign_up(self.open_cup, details)

        self.signup = signed_up("ida", "jo")
        self.signup_token = token_of(self.signup)
        self.lone_signup, self.other_lone_signup = signed_up("kit"), signed_up("lou")
        self.waiting_signup = signed_up("max", "ned")
        update_tournament(
            self.open_cup, signup=self.open_cup.signup | {"needs_approval": True}, by=SYSTEM
        )
        self.pending_signup = signed_up("oz", "pia")
        add_signup(self.closed_cup, SignupDetails([self.named("quin")]), Sender(), by=SYSTEM)

    def _add_friendlies(self):
        self.lobby, self.paused, self.finished = (
            start_friendly(
                self.club, "domino", opponents=[self.ann.pk], options=options, by=self.opponent
            )
            for options in ({}, {}, {"target": 1})
        )
        self.tomorrow = timezone.now().replace(microsecond=0) + timedelta(days=1)
        propose_time(self.lobby, self.tomorrow, by=self.opponent)
        check_in(self.paused, by=self.member)
        refereeing.pause_match(self.paused, by=SYSTEM)
        refereeing.replace_by_bot(self.paused, 0, by=SYSTEM)
        check_in(self.finished, by=self.member)
        while any(move_if_able(self.finished, each) for each in (self.member, self.opponent)):
            pass
        run_job(ask_for_review(fresh_match(self.finished.pk), by=SYSTEM).pk)
        slow = {"opponents": [self.ann.pk], "settings": {"turn_seconds": 86400}}
        self.given_up = start_friendly(self.club, "domino", by=self.opponent, **slow)
        check_in(self.given_up, by=self.member)
        resign(self.given_up, by=self.member)
        rematch(self.given_up, by=self.opponent)
        make_remark(self.running, "well_played", by=self.opponent)

    def _add_leagues(self):
        """Ann and Bob are the captains. Last week's card is in, and tonight's is not."""
        self.venue = create_venue(
            self.club, name=self.named("Pub"), address=self.named("Street"), capacity=2, by=SYSTEM
        )
        self.spare_venue = create_venue(self.club, name=self.named("Barn", hush=True), by=SYSTEM)
        self.team = self._team("Reds", self.ann, self.ed, self.shy[0])
        self.rival_team = self._team("Blues", self.bob, self.flo)
        self.spare_team = self._team("Greens", self.cy, hush=True)
        self.squad_member = self.team.squad.get(player=self.ed)
        self.league, self.draft_league = self._league("League", -7), self._league("Next", 365)
        publish_league(self.league, by=SYSTEM)
        self.division = self.league.divisions.get()
        self.division_cup = self.division.tournament
        self.played_fixture, self.fixture = fixtures_of(self.league)
        self.draft_fixture = fixtures_of(self.draft_league)[0]
        squads = {self.team: [self.ann, self.ed], self.rival_team: [self.bob, self.flo]}
        lineups = zip(*(squads[each] for each in teams_of(self.played_fixture)), strict=True)
        games = [{"players": [[one.pk], [other.pk]], "winner": 0} for one, other in lineups]
        report(self.played_fixture.match, hands=games)
        self.team_entry = self.team.entries.get(tournament=self.division_cup)
        self.deduction = deduct_points(self.team_entry, points=1, reason="Late card", by=SYSTEM)
        self.captain_secret = captain_secret(self.team)
        self.team_calendar_key = team_calendar_key(self.team)

    def _team(self, name, *squad, hush=False):
        ids, name = [each.pk for each in squad], self.named(name, hush=hush)
        return create_team(
            self.club, name=name, players=ids, captains=ids[:1], venue=self.venue, by=SYSTEM
        )

    def _league(self, name, starts_in_days):
        return create_league(
            self.club,
            name=self.named(name),
            game="points",
            settings={"card": [{"name": "Singles", "players": 1, "count": 2}]},
            first_date=timezone.now().date() + timedelta(days=starts_in_days),
            divisions=[DivisionPlan(f"{self.dress[:22]}Top", [self.team.pk, self.rival_team.pk])],
            by=SYSTEM,
        )

    def _add_links(self):
        self.invitation, self.invitation_secret = invite(self.club, Role.SCORER, by=self.organiser)
        self.token, self.token_secret = accounts.create_token(
            self.member, name=self.named("Script", hush=True), by=SYSTEM
        )
        name = self.named("Volunteer", hush=True)
        self.scorer_pass = hall_rules.issue_pass(self.cup, name, by=SYSTEM)
        self.pass_secret = secret_of(self.scorer_pass)
        self.code = str(code_of(fresh_match(self.table.pk).sides.all()[0]))
        self.sign_secret = sign_secret(self.fresh)
        self.calendar_key = calendar_key(self.club, self.member)
        self.clock_key = reading_url(self.round).split("/")[-2]
        forgetful = self.cy.user
        uid = urlsafe_base64_encode(str(forgetful.pk).encode())
        self.reset_link = f"{uid}/{default_token_generator.make_token(forgetful)}"

    def _add_a_demo_club(self):
        """An empty one beside it, in which everyone has the same role."""
        self.demo_slug = f"{self.slug}-demo"
        demo = Club.objects.create(name="Demo", slug=self.demo_slug, is_demo=True)
        for each in self.club.memberships.all():
            demo.memberships.create(user=each.user, role=each.role)

    def _tournament(
        self, name, format, players, *, session=None, hush=False, online=None, options=(), **how
    ):
        fields = {
            "name": self.named(name, hush=hush),
            "visibility": "members" if hush else "public",
            "club_session": session,
            "options": dict(options),
        }
        if online is not None:
            fields |= {"game": "domino", "mode": "online", "online": online}
        tournament = new_tournament(self.club, format, fields=fields, **how)
        team, alias = self.named("Team", hush=hush), self.named("Alias", hush=hush)
        details = [
            EntryDetails([each.pk], team=team, name=alias if index == 1 else "")
            for index, each in enumerate(players)
        ]
        add_entries(tournament, details, by=SYSTEM)
        return tournament

    def _play_a_round(self, tournament, totals):
        draw(tournament)
        for match in ready_matches(tournament):
            report(match, totals=totals)


def _in_pairs(entries):
    ids = [entry.pk for entry in entries]
    return [((one,), (other,)) for one, other in zip(ids[::2], ids[1::2], strict=True)]
