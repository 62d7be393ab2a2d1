"""The service under load, and what it and the generator use of the machine."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tests.support.processes import ROOT
from tests.support.servers import embedded_server, scaled_out

DEPLOYMENTS = ["embedded", "scaled-out"]


class Service(NamedTuple):
    folder: Path
    ports: list[int]
    pids: list[int]
    cluster: Any = None

    def processes(self) -> list[psutil.Process]:
        parents = [psutil.Process(pid) for pid in self.pids]
        return parents + [child for parent in parents for child in parent.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return self._total(lambda process: sum(process.cpu_times()[:2]))

    def megabytes(self) -> float:
        """Proportional set size, so that pages which processes share count once."""
        return self._total(lambda process: process.memory_full_info().pss) / 1e6

    def _total(self, read: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):  # PostgreSQL's vacuums come and go.
                total += read(process)
        return total


@contextmanager
def running(deployment: str, checkout: Path = ROOT, limits: bool = False) -> Iterator[Service]:
    """The rate limits must be off where every player has the same address."""
    env = {"FREECELL_FLAG_COPIES": "on", "FREECELL_LIMITS": "on" if limits else "off"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if deployment == "embedded":
            with embedded_server(folder, cwd=checkout, **env) as server:
                yield Service(folder, [server.port], [server.pid])
        else:
            with scaled_out(folder, cwd=checkout, **env) as cluster:
                everything = [*cluster.processes, cluster.database, cluster.broker]
                ports = [server.port for server in cluster.web]
                yield Service(folder, ports, [process.pid for process in everything], cluster)


class CpuMeter:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._start = (time.monotonic(), service.cpu_seconds(), time.process_time())

    def __str__(self) -> str:
        began, service, generator = self._start
        seconds = time.monotonic() - began
        service_cores = (self._service.cpu_seconds() - service) / seconds
        generator_cores = (time.process_time() - generator) / seconds
        return f"service {service_cores:.2f} cores, generator {generator_cores:.2f}"


def spread(seconds: list[float]) -> str:
    if not seconds:
        return "none"
    ordered = sorted(seconds)
    marks = {f"p{p}": ordered[len(ordered) * p // 100] for p in (50, 95, 99)} | {"max": ordered[-1]}
    return ", ".join(f"{name} {value * 1000:.0f} ms" for name, value in marks.items())
