"""The web process. Importing this makes it ready to serve, so that no player waits for that."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
os.environ["FREECELL_WEB_PROCESS"] = "true"

from django.core.asgi import get_asgi_application

django_application = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402
from django.conf import settings  # noqa: E402

from config.embedded import start_background_work  # noqa: E402
from config.routing import sockets  # noqa: E402
from config.static_files import with_static_files  # noqa: E402
from game.solver import warm_up  # noqa: E402

warm_up(show_progress=True)
if settings.EMBEDDED:
    start_background_work()

application = ProtocolTypeRouter(
    {"http": with_static_files(django_application), "websocket": sockets}
)
