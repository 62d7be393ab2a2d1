"""Serves static files ahead of Django, compressed and cached for good."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands.collectstatic import Command as Collector
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage

from frontend.stylesheets import write_lowered


class _LoweringStorage(CompressedStaticFilesStorage):
    def post_process(self, *args: Any, **options: Any) -> Any:
        # First, so that the compressed copies are of the lowered CSS too.
        write_lowered(Path(self.location))
        return super().post_process(*args, **options)


def with_static_files(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    if not root.exists():
        _collect(root)
    return ServeStaticASGI(
        application, root=root, prefix=settings.STATIC_URL, immutable_file_test=lambda *_: True
    )


def _collect(root: Path) -> None:
    """Fills a folder beside `root` and renames it, so no process ever sees half a release."""
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(scratch) / "static"
        collector = Collector()
        collector.storage = _LoweringStorage(location=draft)
        call_command(collector, interactive=False, verbosity=0)
        with suppress(OSError):  # Another process finished first.
            draft.rename(root)
