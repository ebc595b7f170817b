from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0007_earlier_play_offs"),
    ]

    operations = [
        migrations.AddField(
            model_name="roundclock",
            name="started_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
