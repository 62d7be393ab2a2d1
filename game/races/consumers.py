from game.play.live.database import in_database
from game.play.live.game_socket import GameSocket
from game.play.live.socket import Socket
from game.play.refusals import NotFoundError
from game.races.feed import follow_race
from game.races.models import Race


class RaceSocket(Socket):
    """`/ws/races/{id}`"""

    async def opened(self, **route: str) -> None:
        await _follow(route["race_id"], self)


class RacingGameSocket(GameSocket):
    """`/ws/games/{id}`, with the standings of the game's race."""

    async def opened(self, **route: str) -> None:
        await super().opened(**route)
        if race_id := self.ledger.game.race_id:
            await _follow(race_id, self)


async def _follow(race_id: str, socket: Socket) -> None:
    race = await in_database(Race.objects.select_related("deal").filter(pk=race_id).first)
    if race is None:
        raise NotFoundError("race")
    socket.subscriptions.callback(follow_race(race, socket))
