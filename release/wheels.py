"""Checks that each platform in the docs can install the pinned versions without a compiler."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13")
OLDEST_MACOS = 14
OLDEST_GLIBC = 28


class Platform(NamedTuple):
    # As uv names it, and the wheels' tags as pip does.
    target: str
    tags: list[str]


def _linux(machine: str) -> Platform:
    # Pip works out a Mac's older tags by itself, but not these.
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(OLDEST_GLIBC, 4, -1)]
    return Platform(f"{machine}-manylinux_2_{OLDEST_GLIBC}", [*tags, f"manylinux2014_{machine}"])


PLATFORMS = {
    "Linux on x86-64": _linux("x86_64"),
    "Linux on Arm": _linux("aarch64"),
    "macOS on Intel": Platform("x86_64-apple-darwin", [f"macosx_{OLDEST_MACOS}_0_x86_64"]),
    "macOS on Apple silicon": Platform("aarch64-apple-darwin", [f"macosx_{OLDEST_MACOS}_0_arm64"]),
    "Windows on x86-64": Platform("x86_64-pc-windows-msvc", ["win_amd64"]),
}


class MissingError(Exception):
    pass


def _run(*arguments: str | Path) -> str:
    done = subprocess.run(
        [sys.executable, "-m", *arguments],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise MissingError(done.stderr.strip())
    return done.stdout


def requirements(platform: Platform, python: str) -> list[str]:
    """Pip would judge each marker by this machine, so uv works out what the platform needs."""
    resolving = "uv pip compile pyproject.toml --constraint constraints.txt --only-binary :all:"
    where = f"--python-platform {platform.target} --python-version {python}"
    needed = _run(*f"{resolving} {where} --no-header --no-annotate".split()).split()
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    if unpinned := set(needed) - {line.partition(";")[0] for line in lines}:
        raise MissingError(f"constraints.txt lacks {', '.join(sorted(unpinned))}")
    return needed


def download(platform: Platform, python: str, folder: Path) -> None:
    # A wheel for every platform needs fetching only once.
    universal = {
        f"{canonicalize_name(name)}=={version}"
        for name, version, *_ in (wheel.name.split("-") for wheel in folder.glob("*-any.whl"))
    }
    wanted = [each for each in requirements(platform, python) if each not in universal]
    options = f"pip download --no-deps --only-binary :all: --python-version {python}".split()
    _run(*options, *(f"--platform={tag}" for tag in platform.tags), "--dest", folder, *wanted)


def main() -> int:
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, platform in PLATFORMS.items():
            for python in PYTHONS:
                try:
                    download(platform, python, Path(folder))
                    print(f"{name}, Python {python}: ok", flush=True)
                except MissingError as error:
                    faults += 1
                    print(f"{name}, Python {python}: {error}", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
