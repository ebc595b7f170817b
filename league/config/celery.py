"""The Celery application. Its settings are the CELERY_ ones in Django's."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")

app = Celery("clubnight", include=["league.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# Celery's current application is kept per thread, and requests and tasks run in many.
app.set_default()
