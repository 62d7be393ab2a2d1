"""What the oldest supported browsers lack is lowered, or else refused by a linter."""

import json
import re
import subprocess
from pathlib import Path

import httpx
import pytest

from frontend.packs import STATIC
from frontend.stylesheets import lowered
from tests.support.processes import ROOT
from tests.support.programs import require_program, skip_or_fail

CSS_TOO_NEW = {
    "property": "a { field-sizing: content }",
    "value": "a { grid-template-columns: subgrid }",
    "function": "a { width: round(var(--size), 1px) }",
    "unit": "a { width: 2cap }",
    "colour": "a { color: rgb(from var(--text) r g b / 50%) }",
    "selector": "a:popover-open { color: red }",
    "at-rule": "@starting-style { a { opacity: 0 } }",
    "media-feature": "@media (scripting: none) { a { color: red } }",
    "not-in-firefox": "a { hanging-punctuation: first }",
}
CSS_FINE = {
    "nesting": "a { & b { color: red } }",
    "light-dark": "a { color: light-dark(var(--text), #fff) }",
    "has": "a:has(b) { height: 1lh }",
}
JS_TOO_NEW = {
    "regex-flag": "/[a--b]/v;",
    "regex-modifier": "/(?i:a)b/;",
    "using": "{ using held = null; }",
    "import-attribute": 'import "./deals.json" with { type: "json" };',
    "static-method": "Promise.withResolvers();",
    "set-method": "(/** @param {Set<number>} cards */ (cards) => cards.union(cards));",
    "iterator-helper": "new Map().keys().map(String);",
    "intl": "new Intl.DurationFormat();",
    "global": "requestIdleCallback(() => {});",
    "global-of-window": "window.requestIdleCallback(() => {});",
    "class": "new CloseWatcher();",
    "class-method": "AbortSignal.any([]);",
    "inherited-method": 'document.querySelector("dialog")?.showPopover();',
    "destructured": "const { currentCSSZoom } = document.body;",
    "partial": '/** @type {Partial<HTMLElement>} */ const look = { popover: "auto" };',
    "event": 'document.body.addEventListener("scrollend", () => {});',
    "not-in-firefox": "navigator.share();",
}
JS_FINE = {
    "es2023": "[1].toSorted().findLast(Boolean);",
    "lookbehind": "/(?<=a)b/;",
    "class-method": "AbortSignal.timeout(1);",
    "method": 'document.querySelector("dialog")?.showModal();',
    "namesake": "class Highlight { clear() {} } new Highlight().clear();",
}


def lint(linter, folder):
    """The linter's report on each file in `folder`."""
    program = ROOT / "node_modules/.bin" / linter
    if not program.exists():
        skip_or_fail(f"{linter} is missing: npm install")
    config, report = ROOT / f"linting/{linter}.config.js", folder / "report.json"
    options = {"eslint": ["--format=json", "."], "stylelint": ["--formatter=json", "*.css"]}[linter]
    command = [require_program("node"), program, "--config", config, "--output-file", report]
    done = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    assert done.returncode and report.exists(), done.stdout + done.stderr
    return json.loads(report.read_text())


def write_samples(folder, suffix, too_new, fine):
    for prefix, samples in (("", too_new), ("fine-", fine)):
        for name, text in samples.items():
            (folder / f"{prefix}{name}{suffix}").write_text(text)


def test_the_linter_refuses_css_that_is_too_new_and_cannot_be_lowered(tmp_path):
    write_samples(tmp_path, ".css", CSS_TOO_NEW, CSS_FINE)
    for sample in tmp_path.glob("*.css"):
        sample.write_text(lowered(sample))

    refused = {
        Path(file["source"]).stem
        for file in lint("stylelint", tmp_path)
        if any(warning["rule"] != "CssSyntaxError" for warning in file["warnings"])
    }

    assert refused == set(CSS_TOO_NEW)


def test_the_linter_refuses_syntax_built_ins_and_web_apis_that_are_too_new(tmp_path):
    write_samples(tmp_path, ".js", JS_TOO_NEW, JS_FINE)
    project = {
        "extends": str(ROOT / "tsconfig.json"),
        "compilerOptions": {"moduleDetection": "force"},
        "include": ["*.js"],
    }
    (tmp_path / "tsconfig.json").write_text(json.dumps(project))

    report = lint("eslint", tmp_path)

    assert not any(file["fatalErrorCount"] for file in report)
    assert {Path(file["filePath"]).stem for file in report if file["messages"]} == set(JS_TOO_NEW)


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_stylesheets_are_served_lowered(server, encoding):
    with httpx.Client(base_url=server.url, headers={"Accept-Encoding": encoding}) as client:
        [folder] = re.findall(r'"([^"]+)/css/tokens\.css"', client.get("/how-to-play").text)
        for source in STATIC.rglob("*.css"):
            response = client.get(f"{folder}/{source.relative_to(STATIC).as_posix()}")

            assert not re.search(r"&|light-dark\(", response.raise_for_status().text), source.name
