"""On Japanese or Russian Windows, a file is not read as UTF-8 unless the code says so."""

import ast
import tomllib

from tests.support.processes import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def uses_the_locale(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    if name not in ("read_text", "write_text", "open"):
        return False
    texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
    is_binary = name == "open" and any("b" in str(text) for text in texts)
    # Other libraries have an `open` of their own, whose first argument is no mode.
    has_subject = call.args and not isinstance(call.args[0], ast.Constant)
    is_others = name == "open" and isinstance(call.func, ast.Attribute) and has_subject
    return not (is_binary or is_others or any(each.arg == "encoding" for each in call.keywords))


def test_the_source_names_the_encoding_of_every_text_file():
    packages = PROJECT["tool"]["importlinter"]["root_packages"]
    assert [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and uses_the_locale(node)
    ] == []
