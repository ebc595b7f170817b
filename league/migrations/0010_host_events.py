import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0009_hand_identities"),
    ]

    operations = [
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
    ]
