"""Installs FreeCell Arena into .venv, and serves it. Options are passed on to `serve`.

It needs only Python, so it is the one command on Windows too: py run.py
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
ON_WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
STAMP = VENV / "run.stamp"
REQUIREMENTS = ("pyproject.toml", "constraints.txt")
OLDEST_PYTHON = (3, 11)


def is_installed() -> bool:
    changed_at = max((ROOT / name).stat().st_mtime for name in REQUIREMENTS)
    return PYTHON.exists() and STAMP.exists() and STAMP.stat().st_mtime >= changed_at


def install() -> None:
    print("Installing into .venv. The first time takes a minute or two.", flush=True)
    # Without a stamp, a first try may have left an environment that has no pip.
    if not (PYTHON.exists() and STAMP.exists()):
        if sys.version_info < OLDEST_PYTHON:
            sys.exit("Python 3.11 or later is needed. Name one, as in: python3.12 run.py")
        subprocess.check_call([sys.executable, "-m", "venv", str(VENV)])
    pip = "-m pip install --quiet --disable-pip-version-check --constraint constraints.txt"
    subprocess.check_call([str(PYTHON), *pip.split(), "--editable", "."], cwd=ROOT)
    STAMP.touch()


def main() -> None:
    try:
        if not is_installed():
            install()
    except subprocess.CalledProcessError:
        sys.exit("The installation failed, as shown above. Run this again to carry on.")
    serve = [str(PYTHON), str(ROOT / "manage.py"), "serve", *sys.argv[1:]]
    if not ON_WINDOWS:
        os.execv(PYTHON, serve)
    # There, `exec` would give the prompt back. Ctrl-C reaches the server too, which stops itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(serve))


if __name__ == "__main__":
    main()
