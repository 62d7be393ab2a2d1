"""Upgrades a running earlier release to this checkout, under a page that stays open.

python -m release.upgrade COMMIT
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import expect

from tests.browser.table import Table
from tests.support.browser import Visitors, chromium
from tests.support.processes import ROOT, eventually
from tests.support.servers import Server, postgres
from tests.support.winning import USUAL_MS_PER_MOVE, wait_until_plausible, winning_steps

DEPLOYMENTS = ("SQLite", "PostgreSQL")
# The moves that are made before the old server stops, and while neither is running.
BEFORE, BETWEEN = 5, 3


@contextmanager
def checkout_of(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for command in (["clone", "--no-checkout", str(ROOT), "."], ["checkout", commit]):
            subprocess.run(["git", *command, "--quiet"], cwd=folder, check=True)
        yield Path(folder)


@contextmanager
def old_and_new(deployment: str, released: Path) -> Iterator[tuple[Any, Any]]:
    """Two servers with one port and one database. Neither has been started."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        env = {}
        if deployment == "PostgreSQL":
            env["DATABASE_URL"] = stack.enter_context(postgres()).url
        old = Server(folder, cwd=released, **env)
        new = Server(folder, port=old.port, **env)
        stack.callback(old.kill)
        stack.callback(new.kill)
        yield old, new


def play_across(old: Any, new: Any, browser: Any) -> None:
    page = Visitors(browser, old.start().url)(service_workers="allow")
    faults: list[object] = []
    page.context.on("weberror", lambda error: faults.append(error.error))
    table = Table.open(page, "/play?mode=daily&difficulty=medium")
    began = time.monotonic()
    table.wait_until_installed()
    steps = winning_steps(table.game())
    home = page.context.new_page()
    home.goto("/")
    page.bring_to_front()
    table.play_at_once(steps[:BEFORE])
    table.game_at(BEFORE)

    old.stop()
    table.play_at_once(steps[BEFORE : BEFORE + BETWEEN])
    new.start()
    table.game_at(BEFORE + BETWEEN)
    print("  The open table sent its waiting moves to the new server by itself.")

    wait_until_plausible(steps, began, USUAL_MS_PER_MOVE)
    table.play_at_once(steps[BEFORE + BETWEEN :])
    table.expect_win()
    board = "/api/v1/leaderboards/daily?difficulty=medium"
    (row,) = eventually(lambda: page.request.get(board).json()["results"])
    assert (row["rank"], row["stars"]) == (1, 3), row
    print("  It won the daily, and the win is on the board.")

    home.bring_to_front()
    expect(home.locator("main")).to_contain_text(row["username"], timeout=60_000)
    print("  The open home page shows the win.")

    page.bring_to_front()
    Table.open(page, "/deal/1").move("t1-c1")
    table.game_at(1)
    new.manage("rebuild_leaderboards", "--check")
    assert not faults, faults
    assert "Traceback" not in new.output(), new.output()
    print("  The new table plays on, and the leaderboards equal a rebuild.")
    page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m release.upgrade")
    parser.add_argument("commit", help="the release to start from")
    commit = parser.parse_args().commit
    with checkout_of(commit) as released, chromium() as browser:
        for deployment in DEPLOYMENTS:
            print(deployment, flush=True)
            with old_and_new(deployment, released) as (old, new):
                play_across(old, new, browser)


if __name__ == "__main__":
    main()
