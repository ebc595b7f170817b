from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0026_sociable_table"),
    ]

    operations = [
        migrations.AddField(
            model_name="scoresheet",
            name="reached",
            field=models.JSONField(default=list),
        ),
    ]
