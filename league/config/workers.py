"""Celery's settings: its broker, its two queues, the tasks' names and the regular tasks."""

from enum import StrEnum

from league.config.environment import REDIS_TIMEOUTS


class Task(StrEnum):
    """A name outlives an upgrade in the broker's queue, so it stays when its code moves."""

    HEARTBEAT = "league.tasks.heartbeat"
    DAILY_BACKUP = "league.tasks.backups.daily"
    SWEEP = "league.tasks.online.sweep"
    DRAW_NEXT = "league.tasks.online.draw_next"
    EXPIRE = "league.tasks.online.expire"
    MOVE_BOTS = "league.tasks.online.move_bots"
    CALL_TIME = "league.tasks.online.call_time"
    REMIND_OF_TURN = "league.tasks.online.remind_of_turn"
    REMIND_OF_MATCH = "league.tasks.online.remind_of_match"
    REPORT_UNPLAYED = "league.tasks.online.report_unplayed"
    SEND_MAIL = "league.tasks.mail.send"
    REBUILD_RATINGS = "league.tasks.ratings.rebuild"
    SWEEP_RATINGS = "league.tasks.ratings.sweep"
    RUN_JOB = "league.tasks.jobs.run"
    SWEEP_JOBS = "league.tasks.jobs.sweep"


# Deadlines have the quick queue to themselves, so that no bot or draw ever holds one up.
QUICK, SLOW = "quick", "slow"
QUICK_TASKS = (Task.HEARTBEAT, Task.SWEEP, Task.EXPIRE)

HEARTBEAT_SECONDS = 5
SECONDS_BETWEEN = {
    Task.HEARTBEAT: HEARTBEAT_SECONDS,
    Task.SWEEP: 1,
    Task.SWEEP_JOBS: 3,
    Task.SWEEP_RATINGS: 15,
    Task.SEND_MAIL: 30,
    Task.DAILY_BACKUP: 300,
}


def celery_settings(redis_url: str, redis_prefix: str) -> dict[str, object]:
    return {
        "beat_schedule": {
            task.value: {"task": task.value, "schedule": every, "options": {"expires": every}}
            for task, every in SECONDS_BETWEEN.items()
        },
        # The default scheduler keeps a file, which a power cut can damage.
        "beat_scheduler": "celery.beat:Scheduler",
        "broker_connection_max_retries": None,
        "task_default_queue": SLOW,
        "task_queues": {name: {"exchange": name, "routing_key": name} for name in (QUICK, SLOW)},
        "task_routes": {task.value: {"queue": QUICK} for task in QUICK_TASKS},
        "task_ignore_result": True,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "worker_timer_precision": 0.1,
        **(_on_redis(redis_url, redis_prefix) if redis_url else _in_memory()),
    }


def _on_redis(url: str, prefix: str) -> dict[str, object]:
    # `max_retries` is for whoever sends a task. Workers and beat try again for ever.
    options = {"global_keyprefix": f"{prefix}:", "max_retries": 0, **REDIS_TIMEOUTS}
    return {
        "broker_url": url,
        "broker_transport_options": options,
        "broker_channel_error_retry": True,  # such as a full Redis's refusal
    }


def _in_memory() -> dict[str, object]:
    return {
        "broker_url": "memory://localhost/",
        "broker_transport_options": {"polling_interval": 0.05},
        # With any limit, a worker on this broker pauses for two seconds each time it reaches it.
        "worker_prefetch_multiplier": 0,
    }
