"""The server's CPU time, and the bytes that it sends, for a move late in a long game.

    python -m benchmarks.growth.long_game [--deployment embedded|scaled-out]

The last 100 moves of a game of 500 actions, and of one of 5,000, are played one at a time. No move
is undone, so the server keeps every position. Scaled out, REST calls alternate between two
processes, and a watcher is on the other from the player. Exits 1 if a move's CPU time doubles.
"""

import argparse
import ctypes
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.servers import BRISK, embedded_server, scaled_out

MOST_GROWTH = 2
LENGTHS = (500, 5000)
MOVES = 100
MOVES_PER_TURN = 10

_libc = ctypes.CDLL(None)


class Table(NamedTuple):
    """A game, and its owner by way of each web process."""

    owners: list[Client]
    watcher: Client
    game: str
    race: str


class Cost(NamedTuple):
    cpu_ms: float
    size: float


# Plays that number's action, and returns the size of the answer, or of the watcher's frame.
Mover = Callable[[int], int]


class Way(NamedTuple):
    start: Callable[[Client], str]
    connect: Callable[[Table], AbstractContextManager[Mover]]


def action_at(seq: int) -> str:
    """Legal on any deal."""
    return "t1-c1" if seq == 1 else ("c1-c2", "c2-c1")[seq % 2]


@contextmanager
def by_rest(table: Table, only_new: bool) -> Iterator[Mover]:
    with httpx.Client(timeout=60, trust_env=False) as http:

        def move(seq: int) -> int:
            owner = table.owners[seq % len(table.owners)]
            response = http.post(
                f"{owner.url}/api/v1{table.game}/actions",
                headers=owner.headers,
                json={"seq": seq, "actions": [action_at(seq)]},
                params={"actions_after": seq} if only_new else {},
            )
            assert response.json()["seq"] == seq
            return len(response.content)

        yield move


@contextmanager
def by_socket(table: Table) -> Iterator[Mover]:
    with table.owners[0].socket(table.game) as socket:
        socket.next("state")

        def move(seq: int) -> int:
            answer = socket.act(seq, action_at(seq))
            assert answer == {"type": "ack", "seq": seq}
            return _size(answer)

        yield move


@contextmanager
def watched(table: Table, path: str, kind: str) -> Iterator[Mover]:
    with by_socket(table) as play, table.watcher.socket(path.format(**table._asdict())) as socket:
        socket.next(kind)

        def move(seq: int) -> int:
            play(seq)
            return _size(socket.next(kind, where=lambda frame: _seq_shown(frame) == seq))

        yield move


def _seq_shown(frame: dict[str, Any]) -> int:
    shown = frame["game"] if frame["type"] == "state" else frame["boards"][0]
    assert shown["board"], "The guard is in the way."
    return shown["seq"]


def _size(frame: dict[str, Any]) -> int:
    return len(json.dumps(frame, separators=(",", ":")))


def _start_practice(owner: Client) -> str:
    return owner.post("/games", mode="practice", deal=1)["id"]


def _start_race(owner: Client) -> str:
    room = f"/rooms/{owner.post('/rooms', listed=True, open_boards=True)['code']}"
    owner.post(f"{room}/start")
    return owner.get(room)["me"]["game"]


WAYS: dict[str, Way] = {
    "REST": Way(_start_practice, partial(by_rest, only_new=False)),
    "REST, actions_after": Way(_start_practice, partial(by_rest, only_new=True)),
    "Socket": Way(_start_practice, by_socket),
    "Watched": Way(_start_practice, partial(watched, path="{game}", kind="state")),
    "Watched, actions=new": Way(
        _start_practice, partial(watched, path="{game}?actions=new", kind="state")
    ),
    "Watched on a race's boards": Way(
        _start_race, partial(watched, path="{race}/boards", kind="boards")
    ),
}


def lay_table(way: Way, urls: Sequence[str], logged: int) -> Table:
    owner = Client(urls[0]).as_guest()
    game = f"/games/{way.start(owner)}"
    eventually(lambda: owner.get(game)["board"])
    actions = [action_at(seq + 1) for seq in range(logged)]
    race = owner.post(f"{game}/actions", seq=1, actions=actions)["race"]
    owners = [Client(url, owner.token) for url in urls]
    return Table(owners, Client(urls[-1]), game, f"/races/{race}")


def cpu_clocks(pids: Sequence[int]) -> dict[int, float]:
    """In ms, for the processes and their children. psutil's own tick only every 10 ms."""
    readings, clock = {}, ctypes.c_int()
    for parent in map(psutil.Process, pids):
        for process in (parent, *parent.children(recursive=True)):
            if not _libc.clock_getcpuclockid(process.pid, ctypes.byref(clock)):
                with suppress(OSError):  # PostgreSQL's vacuums come and go.
                    readings[process.pid] = 1000 * time.clock_gettime(clock.value)
    return readings


def cpu_ms_since(before: dict[int, float], pids: Sequence[int]) -> float:
    return sum(ms - before.get(pid, 0) for pid, ms in cpu_clocks(pids).items())


def is_idle(pids: Sequence[int]) -> bool:
    """Each new deal sets the solver to work."""
    before = cpu_clocks(pids)
    time.sleep(0.5)
    return cpu_ms_since(before, pids) < 20


def measure(way: Way, urls: Sequence[str], pids: Sequence[int]) -> list[Cost]:
    """The two games take turns, so that a slow moment falls on both."""
    cpu_ms, size = dict.fromkeys(LENGTHS, 0.0), dict.fromkeys(LENGTHS, 0)
    with ExitStack() as stack:
        tables = [lay_table(way, urls, length - MOVES) for length in LENGTHS]
        movers = [stack.enter_context(way.connect(table)) for table in tables]
        eventually(lambda: is_idle(pids), timeout=300)
        for left in range(MOVES, 0, -MOVES_PER_TURN):
            for length, move in zip(LENGTHS, movers, strict=True):
                before, first = cpu_clocks(pids), length - left + 1
                size[length] += sum(map(move, range(first, first + MOVES_PER_TURN)))
                cpu_ms[length] += cpu_ms_since(before, pids)
    return [Cost(cpu_ms[length] / MOVES, size[length] / MOVES) for length in LENGTHS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deployment", choices=("embedded", "scaled-out"), default="embedded")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        env = BRISK | {"FREECELL_COUNTDOWN_SECONDS": "0.1"}
        if options.deployment == "embedded":
            web = processes = [stack.enter_context(embedded_server(folder, **env))]
        else:
            cluster = stack.enter_context(scaled_out(folder, **env))
            web, processes = cluster.web, [*cluster.processes, cluster.database, cluster.broker]
        urls, pids = [server.url for server in web], [process.pid for process in processes]

        measure(WAYS["Socket"], urls, pids)  # Warms the server.
        print(f"{'Actions':30}" + "".join(f"{length:22,}" for length in LENGTHS))
        growth = []
        for name, way in WAYS.items():
            short, long = costs = measure(way, urls, pids)
            growth.append(long.cpu_ms / short.cpu_ms)
            cells = "".join(f"{cost.cpu_ms:9.1f} ms{cost.size:8,.0f} B" for cost in costs)
            ratios = f"{growth[-1]:7.2f}x CPU{long.size / short.size:6.1f}x bytes"
            print(f"{name:30}{cells}{ratios}", flush=True)
    sys.exit(max(growth) > MOST_GROWTH)


if __name__ == "__main__":
    main()
