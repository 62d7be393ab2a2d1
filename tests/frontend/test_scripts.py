"""Browsers get the scripts without their comments, and otherwise as they were written."""

import json
import subprocess

from frontend.assets import STATIC
from frontend.scripts import write_stripped
from tests.support.processes import ROOT
from tests.support.programs import require_program, skip_or_fail

# A template that spans lines loses its indentation. Ours hold only SVG, where that means nothing.
TOKENS = r"""
const { tokenize } = require("espree");
const options = { ecmaVersion: "latest", sourceType: "module", loc: true };
const tokensOf = (path) =>
  tokenize(fs.readFileSync(path, "utf8"), options)
    .map(({ value, loc }) => `${loc.start.line} ${value.replace(/\n +/g, "\n")}`);
console.log(JSON.stringify(process.argv.slice(1).map(tokensOf)));
"""


def tokens(folder):
    if not (ROOT / "node_modules/espree").exists():
        skip_or_fail("espree is missing: npm install")
    command = [require_program("node"), "--eval", TOKENS, *sorted(folder.rglob("*.js"))]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def test_stripping_changes_no_token_and_no_line_number(tmp_path):
    write_stripped(tmp_path)

    assert tokens(tmp_path) == tokens(STATIC)
    assert "@param" not in (tmp_path / "js/dom.js").read_text()
