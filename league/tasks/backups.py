from django.db import connection

from league.config.celery import app
from league.services.backups import daily_backup, has_data


@app.task(name="league.tasks.backups.daily")
def daily() -> None:
    """Only for the embedded database. PostgreSQL's operator schedules `clubnight backup`."""
    if connection.vendor == "sqlite" and has_data():
        daily_backup()
