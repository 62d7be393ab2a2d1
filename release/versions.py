"""Runs the tests with the lowest versions that pyproject.toml allows, or with the newest."""

import argparse
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RESOLUTIONS = {"lowest": "lowest-direct", "newest": "highest"}


def _uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], cwd=ROOT, check=True)


def install(resolution: str, folder: Path) -> Path:
    """A new environment's Python. The tests' own tools take whatever versions fit."""
    python, chosen = folder / "bin/python", folder / "chosen.txt"
    _uv("venv", "--clear", "--seed", "--python", sys.executable, folder)
    options = ["--python", str(python), "--only-binary", ":all:", "--no-annotate", "--no-header"]
    _uv("pip", "compile", "pyproject.toml", *options, "--resolution", resolution, "-o", chosen)
    print("Testing with", *chosen.read_text(encoding="utf-8").split(), flush=True)
    # The stubs are for mypy, and would insist on a later Django.
    _uv("pip", "install", "--python", python, "-r", chosen, *_test_tools())
    # For its command. The code that it runs is the checkout's, which comes first on the path.
    _uv("pip", "install", "--python", python, "--no-deps", ".")
    return python


def _test_tools() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    tools = project["optional-dependencies"]["dev"]
    return [tool for tool in tools if "stubs" not in tool and "types" not in tool]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="The rest is passed to pytest.")
    parser.add_argument("versions", choices=RESOLUTIONS)
    given, for_pytest = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        python = install(RESOLUTIONS[given.versions], Path(scratch, "venv"))
        # Another Numba must not write over the solver that this machine has compiled.
        env = os.environ | {"XDG_CACHE_HOME": scratch, "PYTHONPATH": str(ROOT)}
        return subprocess.call([python, "-m", "pytest", *for_pytest], cwd=ROOT, env=env)


if __name__ == "__main__":
    sys.exit(main())
