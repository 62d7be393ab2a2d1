"""Browsers get the scripts in packs and without comments, and they mean what was written."""

import json
import subprocess
from graphlib import TopologicalSorter

import pytest

from frontend.packs import PACKS, STATIC, fetched_for, imports_of, packed
from frontend.scripts import stripped, write_scripts
from tests.support.processes import ROOT
from tests.support.programs import require_program, skip_or_fail

MODULES = sorted(path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js"))

READING = r"""
const espree = require("espree");
const options = { ecmaVersion: "latest", sourceType: "module" };
const declared = ({ id, declarations }) =>
  (declarations ?? [{ id }]).flatMap(({ id }) => id.name ?? id.properties.map((p) => p.value.name));
const read = (script) => ({
  // A template that spans lines loses its indentation. Ours hold only SVG, where that is nothing.
  tokens: espree.tokenize(script, options).map(({ value }) => value.replace(/\n\s*/g, "\n")),
  exports: espree
    .parse(script, options)
    .body.filter(({ type }) => type.startsWith("Export"))
    .flatMap(({ declaration }) => declared(declaration).map((name) => [name, declaration.kind])),
});
console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map(read)));
"""


def read(scripts):
    if not (ROOT / "node_modules/espree").exists():
        skip_or_fail("espree is missing: npm install")
    command = [require_program("node"), "--eval", READING]
    return json.loads(
        subprocess.check_output(command, cwd=ROOT, input=json.dumps(scripts).encode())
    )


@pytest.fixture(scope="module")
def sources():
    scripts = [(STATIC / module).read_text() for module in MODULES]
    return scripts, read(scripts)


def test_stripping_changes_no_token(sources):
    scripts, as_written = sources

    assert read(list(map(stripped, scripts))) == as_written
    assert "@param" not in stripped((STATIC / "js/dom.js").read_text())


def test_every_module_exports_what_was_written_and_the_packs_parse(sources, tmp_path):
    write_scripts(tmp_path)
    served = read([(tmp_path / name).read_text() for name in (*MODULES, *PACKS)])

    for module, written, sent in zip(MODULES, sources[1], served[: len(MODULES)], strict=True):
        assert dict(sent["exports"]).keys() == dict(written["exports"]).keys(), module
    assert sum(len(pack["exports"]) for pack in served[len(MODULES) :]) == len(packed())


def test_no_imports_go_in_a_circle():
    """In a pack, such modules would call each other without end."""
    order = TopologicalSorter({module: imports_of(module) for module in MODULES}).static_order()

    assert sorted(order) == MODULES


def test_the_table_is_three_files():
    assert sorted(fetched_for("js/pages/table.js")) == ["js/pages/table.js", *PACKS]
