"""Redis, the workers and beat."""

import time
from collections.abc import Iterator
from functools import cached_property

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.doctor.findings import Finding, failed, ok, reason, skipped
from game.live.jobs import send_now
from operations.pulses import Part, ask_for_pulses, parts_that_answered
from operations.tasks import ANSWER

SUBJECTS = {Part.BEAT: "Beat", Part.RESULTS: "Results worker", Part.ANALYSIS: "Analysis worker"}

_REDIS_SECONDS = 3
_LOSSES = {
    Part.BEAT: "Nothing is swept, purged or backed up.",
    Part.RESULTS: "Wins are not verified.",
    Part.ANALYSIS: "No par, review or backup is made.",
}


def check_redis() -> Iterator[Finding]:
    if settings.EMBEDDED:
        yield skipped("REDIS_URL is not set, so `serve` runs the workers and beat itself.")
        return
    try:
        with Redis.from_url(
            settings.REDIS_URL,
            socket_connect_timeout=_REDIS_SECONDS,
            socket_timeout=_REDIS_SECONDS,
            retry=Retry(NoBackoff(), 0),
        ) as redis:
            # One that is full, or a replica, would still answer a ping.
            redis.set("freecell:doctor", "", ex=1)
    except (RedisError, ValueError) as error:
        advice = "Check that it is running with memory to spare, and REDIS_URL's host and password."
        yield failed(f"It takes no writes: {reason(error)}", advice)
    else:
        yield ok("It takes writes.")


class Pulses:
    """Asks every part for a sign of life, and waits for them all together."""

    def __init__(self, wait_seconds: float) -> None:
        self._wait_seconds = wait_seconds

    def check(self, part: Part) -> Iterator[Finding]:
        if part in self._answered:
            yield ok("It answered.")
            return
        found = f"It did not answer in {self._wait_seconds:g} s. {_LOSSES[part]}"
        if settings.EMBEDDED:
            yield failed(found, "Start `freecell-arena serve`. If it is running, read its log.")
        else:
            role = "beat" if part is Part.BEAT else f"worker --queues {part}"
            yield failed(found, f"Start `celery -A config.celery {role}` with these settings.")

    @cached_property
    def _answered(self) -> set[Part]:
        ask_for_pulses()
        deadline = time.monotonic() + self._wait_seconds
        while (silent := set(Part) - parts_that_answered()) and time.monotonic() < deadline:
            # With a broker, a worker can be told from the beat that would keep it busy.
            for queue in () if settings.EMBEDDED else silent - {Part.BEAT}:
                send_now(ANSWER[queue], ())
            time.sleep(0.5)
        return set(Part) - silent
