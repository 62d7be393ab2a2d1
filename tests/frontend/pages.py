"""Reads a rendered page as a visitor would."""

import html
import re

from django.utils.html import strip_tags


def words(response):
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return " ".join(html.unescape(strip_tags(main)).split())


def links(response):
    """Addresses, by the name that a screen reader would give each link."""
    found = {}
    for attributes, content in re.findall(r"<a (.*?)>(.*?)</a>", response.text, re.DOTALL):
        label = re.search(r'aria-label="(.*?)"', attributes)
        name = label[1] if label else " ".join(strip_tags(content).split())
        found[html.unescape(name)] = html.unescape(re.search(r'href="(.*?)"', attributes)[1])
    return found


def follow(client, response, name):
    return client.get(links(response)[name])
