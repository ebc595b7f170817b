from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="has_winner",
            field=models.BooleanField(default=True, editable=False),
        ),
    ]
