"""The ways in which any text changes on its way from a person to us."""

import pytest

PASTED_FORMS = {
    "lower case": str.lower,
    "upper case": str.upper,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "no last newline": str.strip,
    "indented": lambda text: "  " + text.replace("\n", " \n  "),
    "commas": lambda text: text.replace(" ", ", "),
    "spreadsheet": lambda text: "".join(
        '"' + '";"'.join(line.split()) + '";;\n' for line in text.splitlines()
    ),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "full width": lambda text: "".join(c if c.isspace() else chr(ord(c) + 0xFEE0) for c in text),
    "dashes": lambda text: text.replace("-", "\u2013"),
    "title": lambda text: "FreeCell game #1 (2nd try)\n" + text,
    "title like a move": lambda text: "Deal 12\n" + text,
    "dated title": lambda text: "12 March 2026\n" + text,
    "underlined title": lambda text: "Partie numéro 1\n===============\n" + text,
    "comments": lambda text: "#1\n" + text.replace("\n", " # so far\n", 1),
    "Markdown": lambda text: f"```text\n{text}```\n",
    "terminal colours": lambda text: f"\x1b[1;32m{text}\x1b[0m",
    "coloured title": lambda text: "\x1b[38:5:208m\x1b[KGame 1\x1b(B\x1b[m\n" + text,
    "short titles": lambda text: "牌局\nHi,\nOK\nTo\n" + text,
    "closing": lambda text: text + "\nGood luck!\nBe sure to do it in 52\n:)\n",
    "email": lambda text: (
        "From: Ed\nDate: 12 March 2026 12:34\n\nOn Tue, at 12:34, Ed wrote:\n"
        + "".join(f"> > {line}\n" for line in text.splitlines())
        + ">\n> Thanks,\n> Ed\n-- \nSent from my phone\n"
    ),
}

every_pasted_form = pytest.mark.parametrize("pasted", PASTED_FORMS.values(), ids=PASTED_FORMS)
