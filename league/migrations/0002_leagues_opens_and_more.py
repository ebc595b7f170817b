import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClubGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        editable=False, max_length=64, unique=True, verbose_name="key"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("options", models.JSONField(editable=False, verbose_name="options")),
                (
                    "is_cooperative",
                    models.BooleanField(
                        default=False, verbose_name="everyone wins or loses together"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="league.club",
                        verbose_name="club",
                    ),
                ),
            ],
            options={
                "verbose_name": "club's game",
                "verbose_name_plural": "clubs' games",
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="ClubRuleBook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("setup", models.JSONField(editable=False, verbose_name="set-up")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rule_books",
                        to="league.club",
                        verbose_name="club",
                    ),
                ),
            ],
            options={
                "verbose_name": "rule book",
                "verbose_name_plural": "rule books",
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Deduction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "points",
                    models.DecimalField(decimal_places=4, max_digits=12, verbose_name="points"),
                ),
                ("reason", models.CharField(max_length=200, verbose_name="reason")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deductions",
                        to="league.entry",
                        verbose_name="entry",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deductions",
                        to="league.stage",
                    ),
                ),
            ],
            options={
                "verbose_name": "deduction",
                "verbose_name_plural": "deductions",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "first_date",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="first night",
                    ),
                ),
                (
                    "every_days",
                    models.PositiveSmallIntegerField(
                        default=7, verbose_name="days from one night to the next"
                    ),
                ),
                (
                    "skip_dates",
                    models.JSONField(blank=True, default=list, verbose_name="dates to skip"),
                ),
                (
                    "promoted",
                    models.PositiveSmallIntegerField(
                        default=2, verbose_name="teams that go up and down"
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leagues",
                        to="league.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="following",
                        to="league.league",
                    ),
                ),
            ],
            options={
                "verbose_name": "league",
                "verbose_name_plural": "leagues",
                "ordering": ["-first_date", "-id"],
            },
        ),
        migrations.CreateModel(
            name="ExtraTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("settings", models.JSONField(blank=True, default=dict, verbose_name="settings")),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extra_tables",
                        to="league.season",
                        verbose_name="season",
                    ),
                ),
            ],
            options={
                "verbose_name": "further table",
                "verbose_name_plural": "further tables",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="FeedEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("type", models.CharField(max_length=32)),
                ("data", models.JSONField(default=dict)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feed",
                        to="league.club",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Venue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("address", models.CharField(blank=True, max_length=200, verbose_name="address")),
                (
                    "capacity",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="fixtures a night",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="venues",
                        to="league.club",
                        verbose_name="club",
                    ),
                ),
            ],
            options={
                "verbose_name": "venue",
                "verbose_name_plural": "venues",
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="HandReceipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("identity", models.CharField(max_length=40)),
                ("row", models.CharField(blank=True, max_length=40)),
                ("fingerprint", models.CharField(blank=True, max_length=16)),
                ("is_taken_back", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hand_receipts",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("match", "identity"), name="one_receipt_per_hand"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HostEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("timed_out", "Timed Out"),
                            ("forfeited", "Forfeited"),
                            ("returned", "Returned"),
                            ("substituted", "Substituted"),
                            ("bot_took_over", "Bot Took Over"),
                            ("seat_given_back", "Seat Given Back"),
                            ("paused", "Paused"),
                            ("halted", "Halted"),
                            ("resumed", "Resumed"),
                            ("time_given", "Time Given"),
                            ("time_restored", "Time Restored"),
                            ("turn_time_changed", "Turn Time Changed"),
                            ("restarted", "Restarted"),
                            ("settled", "Settled"),
                            ("called_off", "Called Off"),
                            ("reopened", "Reopened"),
                            ("result_entered", "Result Entered"),
                            ("result_corrected", "Result Corrected"),
                            ("forfeits_ranked_last", "Forfeits Ranked Last"),
                            ("tie_decided", "Tie Decided"),
                        ],
                        max_length=32,
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("organiser", "Organiser"),
                            ("player", "Player"),
                            ("tournament", "Tournament"),
                            ("sand_timer", "Sand Timer"),
                            ("missed_turns", "Missed Turns"),
                            ("no_show", "No Show"),
                            ("resigned", "Resigned"),
                            ("withdrawn", "Withdrawn"),
                            ("disqualified", "Disqualified"),
                            ("forfeit", "Forfeit"),
                            ("check_in", "Check In"),
                            ("lot", "Lot"),
                        ],
                        max_length=32,
                    ),
                ),
                ("seq", models.PositiveIntegerField(blank=True, null=True)),
                ("seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="host_events",
                        to="league.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=16)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("players", "Players"),
                            ("entries", "Entries"),
                            ("results", "Results"),
                            ("season_results", "Season Results"),
                            ("fixtures", "Fixtures"),
                            ("plays", "Plays"),
                            ("demo", "Demo"),
                            ("review", "Review"),
                        ],
                        max_length=16,
                    ),
                ),
                ("subject_id", models.BigIntegerField()),
                ("upload", models.BinaryField(default=b"")),
                ("second_upload", models.BinaryField(default=b"")),
                ("arguments", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("previewed", "Previewed"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=16,
                    ),
                ),
                ("step", models.PositiveIntegerField(default=1)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("outcome", models.JSONField(default=dict)),
                ("asked_at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="league.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["asked_at", "status", "step"], name="jobs_to_sweep")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "review")),
                        fields=("subject_id",),
                        name="one_review_job",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Signup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("has_arrived", models.BooleanField(default=False, verbose_name="arrived")),
                ("has_paid", models.BooleanField(default=False, verbose_name="paid")),
                ("names", models.JSONField(default=list, verbose_name="names")),
                (
                    "needs_partner",
                    models.BooleanField(default=False, verbose_name="looking for a partner"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                ("answers", models.JSONField(blank=True, default=dict, verbose_name="answers")),
                ("category", models.CharField(blank=True, max_length=120, verbose_name="category")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "To be approved"),
                            ("accepted", "Accepted"),
                            ("waiting", "On the waiting list"),
                            ("cancelled", "Cancelled"),
                        ],
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("language", models.CharField(blank=True, editable=False, max_length=16)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "entry",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="signups",
                        to="league.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signups",
                        to="league.tournament",
                        verbose_name="tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "sign-up",
                "verbose_name_plural": "sign-ups",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "phrase",
                    models.CharField(
                        choices=[
                            ("good_luck", "Good luck"),
                            ("well_played", "Well played"),
                            ("bad_luck", "Bad luck"),
                            ("one_moment", "One moment"),
                            ("thank_you", "Thank you"),
                            ("good_game", "Good game"),
                        ],
                        max_length=32,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="league.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "play",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="league.playstate",
                    ),
                ),
                ("moves", models.PositiveIntegerField()),
                ("choices", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="SeasonClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(editable=False)),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "least_average",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=14,
                        null=True,
                        verbose_name="from a starting average of",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="classes",
                        to="league.season",
                        verbose_name="season",
                    ),
                ),
            ],
            options={
                "verbose_name": "class",
                "verbose_name_plural": "classes",
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Vacancy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("replacement_had_bye", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacancies",
                        to="league.entry",
                    ),
                ),
                (
                    "replacement",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.entry",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.scoresheet",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacancies",
                        to="league.side",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "side"), name="vacated_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Division",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("level", models.PositiveSmallIntegerField(verbose_name="level")),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="division",
                        to="league.tournament",
                        verbose_name="tournament",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="divisions",
                        to="league.league",
                        verbose_name="league",
                    ),
                ),
            ],
            options={
                "verbose_name": "division",
                "verbose_name_plural": "divisions",
                "ordering": ["league_id", "level"],
                "constraints": [
                    models.UniqueConstraint(fields=("league", "level"), name="one_per_level")
                ],
            },
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="fixture",
                        serialize=False,
                        to="league.match",
                    ),
                ),
                (
                    "date",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="date",
                    ),
                ),
                ("is_postponed", models.BooleanField(default=False, verbose_name="postponed")),
                (
                    "venue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="fixtures",
                        to="league.venue",
                        verbose_name="venue",
                    ),
                ),
            ],
            options={
                "verbose_name": "fixture",
                "verbose_name_plural": "fixtures",
                "ordering": ["date", "match_id"],
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "link_made_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="teams",
                        to="league.club",
                        verbose_name="club",
                    ),
                ),
                (
                    "venue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="teams",
                        to="league.venue",
                        verbose_name="venue",
                    ),
                ),
            ],
            options={
                "verbose_name": "team",
                "verbose_name_plural": "teams",
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="OutgoingMail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.TextField()),
                ("body", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("due_at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "signup",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.signup",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignupPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "signup",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="league.signup",
                    ),
                ),
            ],
            options={
                "ordering": ["signup_id", "index"],
                "constraints": [
                    models.UniqueConstraint(fields=("signup", "index"), name="one_player_per_name"),
                    models.UniqueConstraint(fields=("signup", "player"), name="once_in_a_signup"),
                ],
            },
        ),
        migrations.CreateModel(
            name="SeasonPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "starting_average",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=14,
                        null=True,
                        verbose_name="starting average",
                    ),
                ),
                (
                    "couple",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="couple"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="season_details",
                        to="league.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roster",
                        to="league.season",
                        verbose_name="season",
                    ),
                ),
                (
                    "season_class",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="members",
                        to="league.seasonclass",
                        verbose_name="class",
                    ),
                ),
            ],
            options={
                "verbose_name": "player in a season",
                "verbose_name_plural": "players in a season",
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("season", "player"), name="noted_once_in_a_season"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="SquadMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_captain", models.BooleanField(default=False, verbose_name="captain")),
                (
                    "joined_on",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="joined",
                    ),
                ),
                (
                    "left_on",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="left on",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spells",
                        to="league.player",
                        verbose_name="player",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="squad",
                        to="league.team",
                        verbose_name="team",
                    ),
                ),
            ],
            options={
                "verbose_name": "squad member",
                "verbose_name_plural": "squad members",
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("left_on", None)),
                        fields=("team", "player"),
                        name="once_in_a_squad",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="apitoken",
            name="is_read_only",
            field=models.BooleanField(default=False, verbose_name="read-only"),
        ),
        migrations.AddField(
            model_name="appointment",
            name="asides",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="appointment",
            name="other_times",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="appointment",
            name="rematch_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="league.match",
            ),
        ),
        migrations.AddField(
            model_name="champion",
            name="table",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="champions",
                to="league.extratable",
            ),
        ),
        migrations.AddField(
            model_name="champion",
            name="season_class",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="champions",
                to="league.seasonclass",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="categories",
            field=models.JSONField(blank=True, default=list, verbose_name="categories"),
        ),
        migrations.AddField(
            model_name="entry",
            name="has_arrived",
            field=models.BooleanField(default=False, verbose_name="arrived"),
        ),
        migrations.AddField(
            model_name="entry",
            name="has_paid",
            field=models.BooleanField(default=False, verbose_name="paid"),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_left_out",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="rating",
            field=models.IntegerField(blank=True, null=True, verbose_name="rating"),
        ),
        migrations.AddField(
            model_name="entry",
            name="voids_results",
            field=models.BooleanField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="club_team",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="entries",
                to="league.team",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "club_team"), name="one_entry_per_team"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="game_number",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="imported_as",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="match",
            name="part_of",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="league.fixture",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="is_from_signup",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="roundclock",
            name="started_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="scoresheet",
            name="hand_ids",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="scoresheet",
            name="reached",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="scoresheet",
            name="resigned",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="season",
            name="table_name",
            field=models.CharField(
                blank=True, max_length=120, verbose_name="name of the first table"
            ),
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="seat_is_taken",
        ),
        migrations.AddField(
            model_name="seat",
            name="is_anonymous",
            field=models.BooleanField(default=False, verbose_name="anonymous"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("player__isnull", False),
                    models.Q(("bot", ""), _negated=True),
                    ("entry__isnull", False),
                    ("is_anonymous", True),
                    _connector="OR",
                ),
                name="seat_is_taken",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="consolation",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="league.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="description",
            field=models.TextField(blank=True, max_length=5000, verbose_name="description"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fee",
            field=models.CharField(blank=True, max_length=120, verbose_name="fee"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="follows",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="follow_ups",
                to="league.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="has_winner",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="place",
            field=models.CharField(blank=True, max_length=200, verbose_name="where"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="play_off_of",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="play_offs",
                to="league.season",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="prizes",
            field=models.JSONField(blank=True, default=dict, verbose_name="prizes"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="section",
            field=models.CharField(blank=True, editable=False, max_length=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="sheet_changes",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="signup",
            field=models.JSONField(
                blank=True, default=dict, verbose_name="settings for signing up"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="starts_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="starts"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="status",
            field=models.CharField(
                choices=[("open", "Not started"), ("running", "Running"), ("finished", "Finished")],
                default="open",
                max_length=16,
                verbose_name="status",
            ),
        ),
    ]
