import asyncio
from functools import partial

from game.engine.variants import RULE_SETS
from game.live.background import spawn
from game.live.socket import Socket
from game.live.wakeups import wakeups
from leaderboards.recording import leaderboard_topic

LEAST_GAP_SECONDS = 1


class LeaderboardSocket(Socket):
    """`/ws/leaderboards`: says whose boards have changed, so that pages can fetch them again."""

    def __init__(self) -> None:
        super().__init__()
        self._changed: set[str] = set()
        self._telling: asyncio.Task[None] | None = None

    async def opened(self, **route: str) -> None:
        for key in RULE_SETS:
            listener = partial(self._note_change, key)
            self.subscriptions.callback(wakeups.listen(leaderboard_topic(key), listener))

    def _note_change(self, rules_key: str, seq: int | None) -> None:
        self._changed.add(rules_key)
        if self._telling is None or self._telling.done():
            self._telling = spawn(self._tell())

    async def _tell(self) -> None:
        while self._changed and self.is_serving:
            changed, self._changed = self._changed, set()
            for rules_key in changed:
                await self.send_json({"type": "leaderboards", "rules": rules_key})
            await asyncio.sleep(LEAST_GAP_SECONDS)
