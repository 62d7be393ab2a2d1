"""What the service keeps on disk besides its database, and how it keeps files private."""

import hashlib
import logging
import os
import secrets
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

logger = logging.getLogger(__name__)

SECRET_KEY_FILE = "secret_key"
_PRIVATE = 0o600
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def create_private(path: Path) -> None:
    """An empty file. Raises FileExistsError if anything has that name, even a broken link."""
    path.touch(_PRIVATE, exist_ok=False)


def make_private(path: Path) -> None:
    """Closes the file, if there is one, to all but its owner."""
    try:
        if (mode := path.stat().st_mode) & _OTHERS:
            path.chmod(mode & ~_OTHERS)
    except FileNotFoundError:
        pass
    except OSError as error:
        logger.warning("Cannot make %s private: %s", path, error.strerror)


def flush_to_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def stored_secret_key(data_dir: Path) -> str:
    """The key in the data folder, made on first use."""
    path = data_dir / SECRET_KEY_FILE
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with _drafted_key(data_dir, secrets.token_urlsafe(50)) as draft, suppress(FileExistsError):
            os.link(draft, path)
    make_private(path)
    return path.read_text(encoding="utf-8").strip()


@contextmanager
def replacing_secret_key(data_dir: Path, key: str) -> Iterator[None]:
    """The key changes only if the block succeeds, and by then needs no more room on the disk."""
    with _drafted_key(data_dir, key) as draft:
        yield
        draft.replace(data_dir / SECRET_KEY_FILE)


@contextmanager
def _drafted_key(data_dir: Path, key: str) -> Iterator[Path]:
    data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    with tempfile.TemporaryDirectory(dir=data_dir) as scratch:
        draft = Path(scratch, SECRET_KEY_FILE)
        create_private(draft)
        draft.write_text(key, encoding="utf-8")
        flush_to_disk(draft)
        yield draft


def fingerprint(folder: Path, *patterns: str) -> str:
    """A short name for the matching files, which changes whenever they do."""
    digest = hashlib.sha256()
    for pattern in patterns:
        for path in sorted(filter(Path.is_file, folder.glob(pattern))):
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
