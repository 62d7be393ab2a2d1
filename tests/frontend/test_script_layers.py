"""The JavaScript's folders import one way, types included, as import-linter has it for Python."""

import re

from frontend.packs import STATIC

SCRIPTS = STATIC / "js"
# Each imports only from those after it. The dot stands for the files that are in no folder.
LAYERS = [
    *("pages", "api", "watch", "tournaments", "tour", "streak", "lessons", "puzzles", "trainer"),
    *("social", "races", "review", "replay", "table", "site"),
    *("offline", "net", "player", "board", ".", "engine"),
]


def layer_of(module):
    return LAYERS.index(str(module.resolve().parent.relative_to(SCRIPTS)))


def test_no_module_imports_from_a_higher_folder():
    imports = [
        (module, module.parent / name)
        for module in SCRIPTS.rglob("*.js")
        for name in re.findall(r'"(\.\.?/[^"]+\.js)"', module.read_text())
    ]
    assert imports
    assert [pair for pair in imports if layer_of(pair[1]) < layer_of(pair[0])] == []
