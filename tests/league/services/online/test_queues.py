import league.tasks  # noqa: F401
from league.config.celery import app


def test_only_the_clocks_use_the_quick_queue():
    ours = [name for name in app.tasks if name.startswith("league.")]

    quick = {name for name in ours if app.amqp.router.route({}, name)["queue"].name == "quick"}

    assert quick == {f"league.tasks.{n}" for n in ("heartbeat", "online.sweep", "online.expire")}
    assert "league.tasks.online.move_bots" in ours


def test_every_regular_task_exists():
    assert {entry["task"] for entry in app.conf.beat_schedule.values()} <= set(app.tasks)
