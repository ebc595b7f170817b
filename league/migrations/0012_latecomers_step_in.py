from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0011_host_events_of_earlier_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="vacancy",
            name="replacement_had_bye",
            field=models.BooleanField(default=True),
        ),
    ]
