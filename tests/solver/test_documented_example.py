import doctest

from django.conf import settings


def test_the_example_prints_what_the_page_shows():
    page = settings.BASE_DIR / "docs/api" / "solver.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
