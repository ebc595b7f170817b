import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0008_clock_started_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="scoresheet",
            name="hand_ids",
            field=models.JSONField(default=list, editable=False),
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
    ]
