"""The project as people install it, away from the checkout."""

import re
import shutil
import site
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.client import Client
from tests.support.processes import ROOT
from tests.support.servers import Server, skip_first_start
from tests.support.winning import winning_steps


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files as they are now."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
        "commit",
        "-m.",
        cwd=folder,
    )
    return folder


def wheel(repository, folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, repository)
    return next(folder.glob("*.whl"))


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_serves_a_game(package, repository, tmp_path):
    venv = tmp_path / "venv"
    python = venv / "bin/python"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    source = package(repository, tmp_path)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source)
    # The dependencies are borrowed. A folder named this way does not bring its editable installs.
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    where = run(python, "-c", "import config; print(config.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(venv)

    if package is git_url:
        # The wheel, which pip builds here too, has shown that the migrations are in it.
        skip_first_start(tmp_path)
    server = Server(tmp_path, program=[venv / "bin/freecell-arena"], cwd=tmp_path)
    try:
        player = Client(server.start().url).as_guest()
        game = player.post("/games", mode="practice", deal=1)
        player.post(f"/games/{game['id']}/actions", seq=1, actions=winning_steps(game))
        assert player.game_when(game["id"], "won")["stars"] == 3

        page = httpx.get(f"{server.url}/games/{game['id']}").raise_for_status().text
        assets = set(re.findall(r'"(/static/[^"#]+)', page))
        assert any(asset.endswith(".js") for asset in assets)
        for asset in assets:
            assert httpx.head(server.url + asset).status_code == 200, asset
        assert "<h1>Races</h1>" in httpx.get(f"{server.url}/help/races").text
    finally:
        server.kill()
