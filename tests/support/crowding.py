"""Fills a real server's view threads, with no load on the machine."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx

from tests.support.processes import eventually


@contextmanager
def jammed(server):
    """New guests wait for SQLite's write lock, which this holds. The server has four threads."""

    def sign_up(number):
        headers = {"Cookie": f"caller={number}"}
        return httpx.post(f"{server.url}/api/v1/auth/guest", headers=headers, timeout=30)

    def is_full():
        try:
            return httpx.get(f"{server.url}/api/v1/variants", timeout=0.5).status_code == 503
        except httpx.TimeoutException:
            return True

    path = f"{server.env['FREECELL_DATA_DIR']}/arena.sqlite3"
    with ThreadPoolExecutor(3) as threads, closing(sqlite3.connect(path, timeout=20)) as database:
        database.execute("BEGIN IMMEDIATE")
        for number in range(3):
            threads.submit(sign_up, number)
        eventually(is_full)
        yield
