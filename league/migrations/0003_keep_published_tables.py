"""Marks the stages that 0.1.0 stored. The mark counts only for those that have begun."""

from typing import Any

from django.db import migrations


def mark_stages(apps: Any, editor: Any) -> None:
    stages = apps.get_model("league", "Stage").objects.using(editor.connection.alias)
    for stage in list(stages.all()):
        stage.settings = {"unplayed_rounds": "0.1.0", **stage.settings}
        stage.save(update_fields=["settings"])


class Migration(migrations.Migration):
    dependencies = [("league", "0002_leagues_opens_and_more")]
    operations = [migrations.RunPython(mark_stages, migrations.RunPython.noop)]
