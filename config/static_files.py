"""Serves static files ahead of Django: from memory, compressed and cached for good."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.contrib.staticfiles.management.commands.collectstatic import Command as Collector
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage

from config.recording import Answer, Recorder
from frontend.packs import PACKS
from frontend.scripts import write_scripts
from frontend.stylesheets import write_lowered

_ENCODINGS = (b"br", b"gzip")
# A file that is cached for good needs no validator.
_VALIDATORS = (b"etag", b"last-modified")


class _LoweringStorage(CompressedStaticFilesStorage):
    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        # First, so that the compressed copies are of these too.
        write_lowered(Path(self.location))
        write_scripts(Path(self.location))
        return super().post_process(paths | PACKS, dry_run, **options)


def collected_files() -> Path:
    root = Path(settings.STATIC_ROOT)
    if not root.exists():
        _collect(root)
    return root


def with_static_files(application: Any) -> Any:
    root = collected_files()
    on_disk = ServeStaticASGI(
        application, root=root, prefix=settings.STATIC_URL, immutable_file_test=lambda *_: True
    )
    in_memory: dict[tuple[str, bytes], Answer] = {}

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or scope["path"] not in on_disk.files:
            await on_disk(scope, receive, send)
            return
        # A file at this address never changes, so a range or a condition can be ignored.
        accepted = dict(scope["headers"]).get(b"accept-encoding", b"")
        encodings = b", ".join(name for name in _ENCODINGS if name in accepted)
        key = scope["path"], encodings
        if key not in in_memory:
            plain = scope | {"headers": [(b"accept-encoding", encodings)]}
            await on_disk(plain, receive, recorder := Recorder())
            answer = cast(Answer, recorder.answer)
            headers = [(name, value) for name, value in answer.headers if name not in _VALIDATORS]
            in_memory[key] = answer._replace(headers=headers)
        await in_memory[key].replay(send)

    return serve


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
