"""Celery's workers and schedule on threads of the web process, over an in-memory broker."""

import threading

from celery.beat import Service
from celery.worker import WorkController

from config.celery import ANALYSIS_QUEUE, RESULTS_QUEUE, app
from config.scheduler import Scheduler


class _QueueWorker(WorkController):
    def __init__(self, queue: str) -> None:
        self.ready = threading.Event()
        super().__init__(
            app=app,
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool="solo",
            concurrency=1,
            # With a limit, this transport idles for two seconds each time the limit is reached.
            prefetch_multiplier=0,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )

    def on_consumer_ready(self, consumer: object) -> None:
        self.ready.set()


def start_background_work() -> None:
    """Daemon threads are enough: work cut short at exit is still a row, and is swept up."""
    app.loader.import_default_modules()
    for queue in (RESULTS_QUEUE, ANALYSIS_QUEUE):
        # The choice of queues is kept on the app, so one worker must subscribe before the next.
        worker = _QueueWorker(queue)
        threading.Thread(target=worker.start, name=f"celery-{queue}", daemon=True).start()
        if not worker.ready.wait(timeout=30):
            raise RuntimeError(f"The embedded {queue} worker did not start.")
    beat = Service(app, scheduler_cls=Scheduler)
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
