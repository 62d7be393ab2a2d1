import pytest

from tests.support.browser import FRUGAL, Visitors, chromium


# Playwright keeps an event loop running, and Django refuses queries under one. So the browser
# lives only as long as this package's tests.
@pytest.fixture(scope="package")
def browser():
    with chromium(*FRUGAL) as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """`visit("/path")` is a new visitor's page. The test fails if any page logs an error."""
    visitors = Visitors(browser, server.url)
    yield visitors
    visitors.close()
    assert visitors.errors == []
