"""The web process. Importing this makes it ready to serve, so that no player waits for that."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from channels.routing import ProtocolTypeRouter  # noqa: E402
from django.conf import settings  # noqa: E402

from common.api.addresses import behind_proxies  # noqa: E402
from config.embedded import start_background_work  # noqa: E402
from config.handler import PooledHandler  # noqa: E402
from config.routing import sockets  # noqa: E402
from config.shared_pages import SharedPages  # noqa: E402
from config.static_files import with_static_files  # noqa: E402
from config.tuning import collect_garbage_briefly, give_back_large_blocks, switch_threads_often  # noqa: E402
from game.play.log.clock_steps import watch_the_clock  # noqa: E402
from game.solver import warm_up  # noqa: E402
from operations.bulletins import keep_hearing_bulletin  # noqa: E402

give_back_large_blocks()
keep_hearing_bulletin()
warm_up(show_progress=True)
watch_the_clock()
if settings.EMBEDDED:
    start_background_work()

handler = PooledHandler(settings.HTTP_THREADS)
views = SharedPages(handler, handler.line.is_overloaded)
router = ProtocolTypeRouter({"http": with_static_files(views), "websocket": sockets})
application = behind_proxies(router, settings.PROXY_COUNT)

collect_garbage_briefly()
switch_threads_often()
