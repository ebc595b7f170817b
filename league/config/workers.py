"""Celery's settings: its broker, its two queues and the regular tasks."""

# Deadlines have the quick queue to themselves, so that no bot or draw ever holds one up.
QUICK, SLOW = "quick", "slow"
QUICK_TASKS = ("heartbeat", "online.sweep", "online.expire")

HEARTBEAT_SECONDS = 5
SECONDS_BETWEEN = {
    "heartbeat": HEARTBEAT_SECONDS,
    "online.sweep": 1,
    "ratings.sweep": 15,
    "backups.daily": 300,
}


def celery_settings(redis_url: str, redis_prefix: str) -> dict[str, object]:
    return {
        "beat_schedule": {
            name: {"task": f"league.tasks.{name}", "schedule": every, "options": {"expires": every}}
            for name, every in SECONDS_BETWEEN.items()
        },
        # The default scheduler keeps a file, which a power cut can damage.
        "beat_scheduler": "celery.beat:Scheduler",
        "broker_connection_max_retries": None,
        "task_default_queue": SLOW,
        "task_queues": {name: {"exchange": name, "routing_key": name} for name in (QUICK, SLOW)},
        "task_routes": {f"league.tasks.{name}": {"queue": QUICK} for name in QUICK_TASKS},
        "task_ignore_result": True,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "worker_timer_precision": 0.1,
        **(_on_redis(redis_url, redis_prefix) if redis_url else _in_memory()),
    }


def _on_redis(url: str, prefix: str) -> dict[str, object]:
    return {"broker_url": url, "broker_transport_options": {"global_keyprefix": f"{prefix}:"}}


def _in_memory() -> dict[str, object]:
    return {
        "broker_url": "memory://localhost/",
        "broker_transport_options": {"polling_interval": 0.05},
        # With any limit, a worker on this broker pauses for two seconds each time it reaches it.
        "worker_prefetch_multiplier": 0,
    }
