import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0005_vacancies_of_earlier_leavers"),
    ]

    operations = [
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
    ]
