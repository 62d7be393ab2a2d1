"""The baseline: a stock Channels consumer that sends back what it gets, and stores nothing."""

from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

if not settings.configured:
    settings.configure()


class Echo(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await self.send_json({"type": "ack", "seq": content["seq"]})


application = Echo.as_asgi()
