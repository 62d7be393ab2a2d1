"""The Celery app: its queues and its schedule."""

import gc
import os
from datetime import UTC, datetime
from typing import Any

from celery import Celery, signals
from celery.schedules import schedule
from django.db import close_old_connections
from kombu import Queue

from common import server_time
from config.tuning import collect_garbage_rarely, exit_quickly, give_back_large_blocks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# `migrate` runs the system checks. Here they would load every view, which costs 25 MB a process.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# Quick work that a player is waiting for.
RESULTS_QUEUE = "results"
# Whatever runs the solver, kept apart so that it never delays a result.
ANALYSIS_QUEUE = "analysis"

_SCHEDULE_SECONDS = {
    "results.sweep_games": 10,
    "results.sweep_races": 5,
    "results.sweep_tournaments": 5,
    "analysis.purge_tournaments": 24 * 3600,
    "results.sweep_dailies": 10,
    "analysis.sweep_ratings": 30,
    "results.purge_rooms": 24 * 3600,
    "results.clear_sessions": 24 * 3600,
    "analysis.purge_events": 24 * 3600,
    "analysis.purge_notices": 24 * 3600,
    "analysis.purge_guests": 24 * 3600,
    "analysis.purge_former_names": 24 * 3600,
    "analysis.purge_fingerprints": 24 * 3600,
    "analysis.remind_of_cases": 24 * 3600,
    "analysis.sweep_averages": 5,
    "analysis.sweep_seasons": 5,
    "analysis.sweep_deals": 60,
    "analysis.sweep_grades": 10,
    "analysis.sweep_reviews": 30,
    "analysis.top_up_puzzles": 60,
    "analysis.prepare_dailies": 600,
    "results.sweep_backlogs": 10,
    "results.take_readings": 60,
    "analysis.count_days": 600,
    "analysis.back_up": 600,
    "analysis.purge_operations": 24 * 3600,
}


def _time_since_boot() -> datetime:
    """By the system's clock, a step back would stop every sweeper for as long."""
    return datetime.fromtimestamp(server_time.uptime(), UTC)


app = Celery("freecell_arena")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in (RESULTS_QUEUE, ANALYSIS_QUEUE)],
    task_default_queue=RESULTS_QUEUE,
    task_routes={"analysis.*": {"queue": ANALYSIS_QUEUE}},
    # A run that could not start before the next one is due has nothing left to do.
    beat_schedule={
        task: {
            "task": task,
            "schedule": schedule(seconds, nowfun=_time_since_boot),
            "options": {"expires": seconds},
        }
        for task, seconds in _SCHEDULE_SECONDS.items()
    },
    beat_scheduler="config.scheduler:Scheduler",
)
app.autodiscover_tasks()
app.set_default()


@signals.import_modules.connect
def tune_interpreter(**_: Any) -> None:
    collect_garbage_rarely()
    exit_quickly()
    give_back_large_blocks()


@signals.worker_before_create_process.connect
def share_memory_with_children(**_: Any) -> None:
    gc.freeze()


@signals.task_prerun.connect
def check_database(**_: Any) -> None:
    """As Django does before a request, so that a connection which has broken is replaced."""
    close_old_connections()


@signals.task_prerun.connect
def show_worker_is_alive(task: Any, **_: Any) -> None:
    from operations.pulses import show_life  # A worker imports this file before any model.

    show_life(ANALYSIS_QUEUE if task.name.startswith("analysis.") else RESULTS_QUEUE)


@signals.beat_init.connect
def run_schedule_at_start(**_: Any) -> None:
    """Catches up on whatever was missed, or lost with a queue, while the service was down."""
    for task in _SCHEDULE_SECONDS:
        app.send_task(task)
