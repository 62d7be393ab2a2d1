"""The system's Firefox and WebKit, each behind the few commands that the tests need.

Playwright drives only its own builds of them, and Debian has no geckodriver. So Firefox is driven
through Marionette, which is built into it, and WebKit through its WebDriver.
"""

import os
import re
import signal
from contextlib import ExitStack, contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.processes import Process, free_port, is_listening
from tests.support.programs import require_program

# Small, since painting with no GPU is most of what a move costs.
WINDOW = {"width": 800, "height": 600}

_NO_NETWORK = """
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
"""


class Firefox:
    def __init__(self, session):
        self.session = session

    def goto(self, url):
        self.session.navigate(url)

    def run(self, function, *arguments):
        return self.session.execute_script(_call(function), arguments, sandbox=None)

    def drag(self, start, end):
        mouse = self.session.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*start).pointer_down().pointer_move(*end).pointer_up().perform()

    def press(self, key):
        self.session.actions.sequence("key", "keyboard").send_keys(key).perform()


class WebKit:
    def __init__(self, session):
        self.session = session

    def goto(self, url):
        self.session.get(url)

    def run(self, function, *arguments):
        return self.session.execute_script(_call(function), *arguments)

    def drag(self, start, end):
        actions = ActionBuilder(self.session, duration=0)
        mouse = actions.pointer_action
        mouse.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        actions.perform()

    def press(self, key):
        webdriver.ActionChains(self.session).send_keys(key).perform()


def _call(function):
    return f"return ({function})(...arguments)"


@contextmanager
def firefox(folder):
    program, port = require_program("firefox-esr"), free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});{_NO_NETWORK}')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(command, folder, lambda _: is_listening(port)):
        session = Marionette(port=port)
        session.start_session()
        session.set_window_rect(**WINDOW)
        yield Firefox(session)
        session.delete_session()


@contextmanager
def webkit(folder):
    program, xvfb, port = require_program("WebKitWebDriver"), require_program("Xvfb"), free_port()
    with ExitStack() as stack:
        # It has no headless mode. Xvfb picks a free display, and prints its number.
        command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
        display = _display_of(stack.enter_context(_running(command, folder, _display_of)))
        command = [program, f"--port={port}"]
        env = {"DISPLAY": f":{display}"}
        stack.enter_context(_running(command, folder, lambda _: is_listening(port), **env))
        direct = Proxy({"proxyType": ProxyType.DIRECT})
        driver = RemoteConnection(
            client_config=ClientConfig(f"http://127.0.0.1:{port}", proxy=direct)
        )
        session = stack.enter_context(
            webdriver.Remote(driver, options=webdriver.WebKitGTKOptions())
        )
        session.set_window_rect(**WINDOW)
        yield WebKit(session)


def _display_of(xvfb):
    found = re.search(r"^(\d+)\n", xvfb.output(), re.MULTILINE)
    return found and found[1]


@contextmanager
def _running(command, folder, is_ready, **env):
    """A program that has `folder` for its home, and knows nothing of the user's desktop."""
    env |= {"PATH": os.environ["PATH"], "HOME": str(folder)}
    process = Process(command, folder / f"{Path(command[0]).name}.log", is_ready, env=env)
    try:
        yield process.start()
    finally:
        # Xvfb, if killed outright, would leave its socket behind.
        process.signal_all(signal.SIGTERM)
        process.stop()
