import re

from django.utils.html import escape

from frontend.help_pages import FOLDER, help_pages
from tests.frontend.pages import links


def test_every_help_page_is_listed_and_served_and_its_links_lead_somewhere(client, db):
    listed = [path for path in links(client.get("/help")).values() if path.startswith("/help/")]
    assert sorted(listed) == sorted(f"/help/{file.stem}" for file in FOLDER.glob("*.md"))
    targets = set()
    for page in help_pages().values():
        heading, _, description, *_ = (FOLDER / f"{page.slug}.md").read_text().splitlines()
        served = client.get(page.path).text
        assert f"<h1>{escape(heading.removeprefix('# '))}</h1>" in served
        assert f'<meta name="description" content="{escape(description)}">' in served
        main = re.search(r"<main.*</main>", served, re.DOTALL)[0]
        # On a phone, the styles stack a table's two columns.
        assert all(row.count("<th>") in (0, 2) for row in main.split("<tr>"))
        for address in re.findall(r'href="(.*?)"', main):
            path, _, anchor = address.partition("#")
            targets.add((path or page.path, anchor))
    assert ("/help/races", "ghosts") in targets
    for path, anchor in targets:
        response = client.get(path, follow=True)
        assert response.status_code == 200, path
        assert not anchor or f' id="{anchor}"' in response.text, (path, anchor)
    assert client.get("/help/nothing").status_code == 404
