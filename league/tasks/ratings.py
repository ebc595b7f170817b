from league.config.celery import app
from league.services.ratings import rebuild_ratings, rebuilds_owed


@app.task
def rebuild(list_id: int) -> None:
    rebuild_ratings(list_id)


@app.task
def sweep() -> None:
    """Queues what no worker heard of, such as after a restart or a command-line import."""
    for list_id in rebuilds_owed().values_list("pk", flat=True):
        rebuild.delay(list_id)
