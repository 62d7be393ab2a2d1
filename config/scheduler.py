from typing import Any

from celery import beat

from operations.pulses import Part, show_life


class Scheduler(beat.Scheduler):
    """Every scheduled task is safe to repeat, so beat needs no file of its own."""

    def apply_entry(self, *args: Any, **options: Any) -> None:
        super().apply_entry(*args, **options)
        show_life(Part.BEAT)
