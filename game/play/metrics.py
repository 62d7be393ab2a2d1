"""What an operator watches. Workers are measured by the rows that wait for them."""

from collections.abc import Iterator

from django.db import Error
from django.db.models import Count, Min
from prometheus_client import REGISTRY, Counter, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from common import server_time
from game.play.models import Deal, Game, Status

ACTIONS = Counter("freecell_actions", "Actions committed by this process")
COMMIT_SECONDS = Histogram(
    "freecell_commit_seconds",
    "Time to commit a group of actions",
    buckets=(0.002, 0.01, 0.05, 0.25, 1, 5),
)


class _Backlog(Collector):
    def describe(self) -> list[GaugeMetricFamily]:
        """Without this, registering would query the database on import."""
        return []

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = server_time.now()
        try:
            waiting = Game.objects.filter(status=Status.VERIFYING).aggregate(
                games=Count("pk"), since=Min("active_at", default=now)
            )
            without_par = Deal.objects.filter(analysed=False).count()
        except Error:
            yield GaugeMetricFamily("freecell_database_up", "Whether the database answers", 0)
            return
        yield GaugeMetricFamily("freecell_database_up", "Whether the database answers", 1)
        yield GaugeMetricFamily("freecell_verifying_games", "Games to verify", waiting["games"])
        yield GaugeMetricFamily(
            "freecell_verifying_oldest_seconds",
            "How long the oldest of them has waited",
            (now - waiting["since"]).total_seconds(),
        )
        yield GaugeMetricFamily("freecell_deals_awaiting_par", "Deals to analyse", without_par)


REGISTRY.register(_Backlog())
