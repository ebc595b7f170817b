"""So that an entry that withdrew before the upgrade can be brought back whole."""

from typing import Any

from django.db import migrations


def note_walkovers(apps: Any, editor: Any) -> None:
    seats = apps.get_model("league", "Seat").objects.filter(
        entry__status__in=["withdrawn", "disqualified"],
        side__match__sheet__is_automatic=True,
        side__match__status="finished",
    )
    rows = seats.values_list(
        "entry",
        "side",
        "side__index",
        "side__match__sheet__forfeited",
        "side__match__sheet__created_at",
    )
    found = {(entry, side): (index, at) for entry, side, index, gone, at in rows if index in gone}
    vacancy = apps.get_model("league", "Vacancy")
    vacancy.objects.bulk_create(
        vacancy(entry_id=entry, side_id=side, index=index, created_at=at)
        for (entry, side), (index, at) in found.items()
    )


class Migration(migrations.Migration):
    dependencies = [("league", "0003_keep_published_tables")]

    operations = [migrations.RunPython(note_walkovers, migrations.RunPython.noop)]
