"""`run.py`, on a tiny project of the same shape."""

import os
import shutil
import subprocess
import sys

from tests.support.processes import ROOT

# Stands in for pip in the new environment.
PIP = """
import pathlib, sys
with open("installs", "a") as installs:
    print(*sys.argv[1:], file=installs)
sys.exit(pathlib.Path("offline").exists())
"""


def test_it_installs_only_when_it_must_and_passes_options_on(tmp_path):
    clone = tmp_path / "my clone"
    clone.mkdir()
    shutil.copy(ROOT / "run.py", clone)
    (clone / "manage.py").write_text("import sys; print(sys.prefix, *sys.argv[1:]); sys.exit(7)")
    (clone / "pip.py").write_text(PIP)
    for name in ("pyproject.toml", "constraints.txt"):
        (clone / name).touch()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", clone / ".venv"], check=True)
    (clone / ".venv/run.stamp").touch()
    os.utime(clone / ".venv/run.stamp", (0, 0))

    def run():
        command = [sys.executable, clone / "run.py", "--port", "9000"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    (clone / "offline").touch()
    assert run().stderr.startswith("The installation failed")
    (clone / "offline").unlink()
    for done in (run(), run()):
        assert done.returncode == 7
        assert done.stdout.endswith(f"{clone / '.venv'} serve --port 9000\n")
    installs = (clone / "installs").read_text().splitlines()
    assert len(installs) == 2
    assert "--constraint constraints.txt" in installs[1]
