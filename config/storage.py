"""What the service keeps on disk besides its database."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

SECRET_KEY_FILE = "secret_key"


def stored_secret_key(data_dir: Path) -> str:
    """The key in the data folder, made on first use."""
    path = data_dir / SECRET_KEY_FILE
    if not path.exists():
        data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def store_secret_key(data_dir: Path, key: str) -> None:
    stored_secret_key(data_dir)  # So that the file exists, and is private.
    (data_dir / SECRET_KEY_FILE).write_text(key)


def fingerprint(*folders: Path) -> str:
    """A short name for the folders' contents, which changes whenever they do."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
