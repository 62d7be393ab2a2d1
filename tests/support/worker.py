"""Runs queued Celery tasks in the test's own thread, when the test says so."""

from celery import current_app

from game.play.jobs import Job


class Worker:
    def __init__(self):
        self.queued = []
        current_app.loader.import_default_modules()

    def receive(self, job, args):
        self.queued.append((str(job), args))

    def receive_finished(self, game_id):
        self.receive(Job.VERIFY_GAMES, (game_id,))

    def run(self, prefix=""):
        """Runs the tasks whose names start with `prefix`, and any that they queue."""
        while job := next((job for job in self.queued if job[0].startswith(prefix)), None):
            self.queued.remove(job)
            current_app.tasks[job[0]](*job[1])

    def call(self, task):
        """Runs a scheduled task."""
        current_app.tasks[task]()
