"""A web server that pings often. A frame's number sets its clock that many seconds from true."""

import sys
import time

import django
import time_machine

started_at = time.time() - time.monotonic()
clock = time_machine.travel(time.time()).start()


async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while text := (await receive()).get("text"):
        clock.move_to(started_at + time.monotonic() + int(text))


if __name__ == "__main__":
    django.setup()
    from config.webserver import WebServer

    server = WebServer(application, "127.0.0.1", int(sys.argv[1]), on_ready=lambda: None)
    server.config.ws_ping_interval = 0.5
    server.run()
