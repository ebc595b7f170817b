"""Stages that have begun keep the rules of 0.1.0, and the others take the corrected defaults."""

from typing import Any

from django.db import migrations

OLD_TIEBREAKS = ["buchholz", "head_to_head", "score_difference"]
ROUND_ROBIN_TIEBREAKS = ["head_to_head", "score_difference"]


def keep_published_tables(apps: Any, editor: Any) -> None:
    stages = apps.get_model("league", "Stage").objects.using(editor.connection.alias)
    for stage in list(stages.all()):
        if stage.status != "waiting":
            stage.settings = {"unplayed_rounds": "0.1.0", **stage.settings}
        elif stage.format == "round_robin" and stage.settings.get("tiebreaks") == OLD_TIEBREAKS:
            # 0.1.0 stored its defaults in full. Any other list is one that the club chose.
            stage.settings["tiebreaks"] = ROUND_ROBIN_TIEBREAKS
        else:
            continue
        stage.save(update_fields=["settings"])


class Migration(migrations.Migration):
    dependencies = [("league", "0002_tournament_has_winner")]
    operations = [migrations.RunPython(keep_published_tables, migrations.RunPython.noop)]
