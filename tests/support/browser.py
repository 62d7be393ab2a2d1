"""Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import require_program

PATIENCE_MS = 20_000

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# A test's page is too short-lived to repay more processes, more threads or optimised code.
FRUGAL = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--no-opt --single-threaded-gc --min-semi-space-size=16",
]


@contextmanager
def chromium(*flags):
    # The shell opens a page in a third of the time, having no window to dress.
    path = shutil.which("chromium-headless-shell") or require_program("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_QUIET, *flags])
        yield browser
        browser.close()


class Visitors:
    """Opens pages, each in a browser context of its own, and collects the errors they log."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.errors = []
        self._contexts, self._expected = [], set()

    def __call__(self, path=None, **context_options):
        # Installing the offline table costs every visitor a second download of it.
        context_options.setdefault("service_workers", "block")
        context = self.browser.new_context(base_url=self.url, **context_options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def expect_errors(self, *fragments):
        """Forgives logged errors that the test caused on purpose, such as going offline."""
        self._expected.update(fragments)
        self.errors[:] = [error for error in self.errors if not any(f in error for f in fragments)]

    def close(self):
        for context in self._contexts:
            context.close()
        # A page that is still offline goes on trying until it is closed.
        self.expect_errors(*self._expected)
