"""The site's name, contact and privacy text."""

import re

import pytest
from django.core import checks
from django.template.loader import render_to_string

from tests.frontend.pages import words
from tests.support.processes import ROOT

# Where the words name the program, and not the site.
OF_THE_PROGRAM = {
    "config/backups.py",
    "config/management/commands/serve.py",
    "config/settings.py",
    "game/tournaments/api/files.py",
}


def test_no_page_script_or_mail_has_the_name_written_in():
    packages = [init.parent for init in ROOT.glob("*/__init__.py")]
    sources = [
        file
        for package in packages
        if package.name not in ("tests", "benchmarks", "release")
        for file in package.rglob("*")
        if file.suffix in (".py", ".html", ".txt", ".js")
    ]
    naming = [each for each in sources if re.search(rb"FreeCell (<em>)?Arena", each.read_bytes())]
    assert {file.relative_to(ROOT).as_posix() for file in naming} == OF_THE_PROGRAM


def test_the_name_is_text_wherever_it_shows(player, client, settings):
    settings.SITE_NAME = "Tom & <b> Cards"
    practice = player.win(player.start(deal=1))
    replay = f"/games/{practice['id']}/replay"
    pages = [client.get(path).text for path in ("/", "/nowhere", replay, "/embed/leaderboards")]
    for page in (*pages, render_to_string("errors/busy.html"), render_to_string("500.html")):
        assert "· Tom &amp; &lt;b&gt; Cards</title>" in page
        assert "Tom & " not in page
    assert "Tom &amp; &lt;b&gt; <em>Cards</em>" in pages[0]
    assert 'og:site_name" content="Tom &amp; &lt;b&gt; Cards"' in pages[2]
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["short_name"]) == ("Tom & <b> Cards", "Tom & <b>")
    embedded = client.get("/oembed", {"url": f"http://testserver{replay}"})
    assert embedded.json()["provider_name"] == "Tom & <b> Cards"


def test_the_privacy_page_has_the_operators_words_or_else_ours(db, client, settings):
    assert "There are no advertisements" in words(client.get("/privacy"))
    settings.SITE_CONTACT, settings.PRIVACY_TEXT = "help@example.org", "<i>Ours</i>.\n\nSecond."
    page = client.get("/privacy").text
    assert '<a href="mailto:help@example.org">' in page
    assert "<p>&lt;i&gt;Ours&lt;/i&gt;.</p>\n\n<p>Second.</p>" in page
    assert "advertisements" not in page


@pytest.mark.parametrize(
    ("name", "value"), [("SITE_NAME", "x" * 31), ("BACKUPS_KEPT", 0), ("BACKUP_WEEKS", -1)]
)
def test_a_setting_that_could_not_work_is_refused(settings, name, value):
    setattr(settings, name, value)
    (error,) = checks.run_checks()
    assert name.removeprefix("SITE_") in error.msg
