"""Runs the Dockerfile's steps without Docker, then plays a daily on the result, read-only.

It needs Linux, root and debootstrap. Debian with its own Python stands in for the base image.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from tests.support.processes import ROOT, Process, free_port
from tests.support.racer import Racer

# The release of Debian that has the base image's Python.
SUITES = {"python:3.13-slim-trixie": "trixie"}
# Docker gives a container the first two. The third lets pip trust what this machine trusts.
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
_FROM_HOST = ("/etc/hosts", "/etc/resolv.conf", _CERTIFICATES)
# The mounts are in a namespace of their own, so they end with the command.
_READ_ONLY = """
    mount --bind "$ROOT" "$ROOT"
    mount -o remount,bind,ro "$ROOT"
    mount --bind "$VOLUME" "$ROOT/data"
"""
_MOUNTS = """
    mount -t proc proc "$ROOT/proc"
    mount -t tmpfs tmpfs "$ROOT/dev/shm"
"""


@dataclass
class Image:
    root: Path
    user: str = "root"
    workdir: str = "/"
    env: dict[str, str] = field(default_factory=lambda: {"PATH": os.defpath})
    command: list[str] = field(default_factory=list)

    def inside(self, command: list[str], user: str = "", volume: Path | None = None) -> list[str]:
        """With a volume for /data, all else is read-only, as with `docker run --read-only`."""
        user = user or self.user
        accounts = (line.split(":") for line in (self.root / "etc/passwd").open(encoding="utf-8"))
        home = next((account[5] for account in accounts if account[0] == user), "/")
        env = [f"{name}={value}" for name, value in (self.env | {"HOME": home}).items()]
        script = f'{_READ_ONLY if volume else ""}{_MOUNTS}exec "$@"'
        return [
            *("env", f"ROOT={self.root}", f"VOLUME={volume}"),
            *("unshare", "--mount", "sh", "-ec", script, "sh"),
            *("chroot", f"--userspec={user}", str(self.root)),
            *("env", "--ignore-environment", f"--chdir={self.workdir}", *env, *command),
        ]

    def run(self, line: str) -> None:
        building = ["env", f"PIP_CERT={_CERTIFICATES}", "sh", "-c", line]
        subprocess.run(self.inside(building), check=True)

    def follow(self, instruction: str, text: str, base: Path) -> None:
        match instruction:
            case "FROM":
                self._start_from(SUITES[text], base)
            case "ENV":
                self.env.update(pair.partition("=")[::2] for pair in shlex.split(text))
            case "COPY" if text.startswith(". "):
                _copy_context(self.root / text.removeprefix(". /"))
            case "RUN":
                self.run(text)
            case "USER":
                self.user = text
            case "WORKDIR":
                self.workdir = text
            case "CMD":
                self.command = json.loads(text)
            case "EXPOSE":
                pass
            case _:
                raise SystemExit(f"This script cannot follow: {instruction} {text}")

    def _start_from(self, suite: str, base: Path) -> None:
        if not base.exists():
            packages = "--include=python3,python3-venv,ca-certificates"
            subprocess.run(["debootstrap", "--variant=minbase", packages, suite, base], check=True)
        subprocess.run(["cp", "--archive", base, self.root], check=True)
        for name in _FROM_HOST:
            shutil.copy(name, f"{self.root}{name}")
        self.env["PATH"] = "/usr/local/bin:/usr/sbin:/usr/bin"
        # The base image has its `python` and `pip` there.
        self.run("python3 -m venv /usr/local")


def _copy_context(target: Path) -> None:
    """.dockerignore leaves out everything but what it names."""
    target.mkdir()
    for line in (ROOT / ".dockerignore").read_text(encoding="utf-8").split():
        if line.startswith("!"):
            source = ROOT / line[1:]
            if source.is_dir():
                caches = shutil.ignore_patterns("__pycache__")
                shutil.copytree(source, target / source.name, ignore=caches)
            else:
                shutil.copy(source, target)


def build(root: Path, base: Path) -> Image:
    image = Image(root)
    for line in (ROOT / "Dockerfile").read_text(encoding="utf-8").replace("\\\n", "").splitlines():
        if line and not line.startswith("#"):
            print(line, flush=True)
            instruction, text = line.split(maxsplit=1)
            image.follow(instruction, text, base)
    return image


def play_a_daily(image: Image, user: str, volume: Path) -> None:
    """On a new volume, which Docker fills from the image."""
    subprocess.run(["cp", "--archive", image.root / "data", volume], check=True)
    assert not any(volume.iterdir()), "Every server would share what the build left in /data."
    if user != image.user:
        os.chown(volume, *map(int, user.split(":")))
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    server = Process(
        # Unlike a container, it shares this machine's network.
        image.inside([*image.command, "--host", "127.0.0.1", "--port", str(port)], user, volume),
        log=volume.with_suffix(".log"),
        is_ready=lambda process: "FreeCell Arena is at" in process.output(),
    )
    try:
        server.start()
        racer = Racer([url])
        racer.start()
        racer.finish()
        racer.client.game_when(racer.game["id"], "won")
        table = httpx.get(f"{url}/play").raise_for_status().text
        files = set(re.findall(r'"(/static/[^"#]+)', table))
        assert files, "The table names no static file."
        picture = f"/games/{racer.client.post('/games', mode='practice', deal=1)['id']}/picture.png"
        for path in ("/", "/readyz", "/api/v1/schema", picture, *files):
            httpx.get(url + path, timeout=60).raise_for_status()
        assert server.stop() == 0
    finally:
        server.kill()
    # Anything more would be a warning, or the solver being compiled again.
    assert len(server.output().splitlines()) == 1, server.output()
    print(f"As {user}, on a read-only root, it served a daily and verified the win.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", type=Path, help="a folder that keeps Debian between runs")
    base = parser.parse_args().base
    if sys.platform != "linux" or os.geteuid() or not shutil.which("debootstrap"):
        parser.error("run it as root on Linux, with debootstrap installed")
    with tempfile.TemporaryDirectory(prefix="freecell-image-") as scratch:
        image = build(Path(scratch, "root"), base or Path(scratch, "base"))
        # The test's player wins with the solver's own line.
        image.env["FREECELL_FLAG_COPIES"] = "off"
        play_a_daily(image, image.user, Path(scratch, "own"))
        # Some hosts choose the user themselves.
        play_a_daily(image, "54321:54321", Path(scratch, "other"))


if __name__ == "__main__":
    main()
