"""Writes the JavaScript as browsers get it: in packs, and without comments or indentation.

In a pack, a module is a function that runs once, when it is first imported, and returns its
exports. Its own address still works, and hands on to the pack. Bundlers need Node, which a host
need not have, so this reads only the few forms that our own scripts use.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from posixpath import dirname, relpath

from frontend.packs import IMPORT, PACKS, STATIC, beside, imports_of, packed, source_of

_DOC_COMMENT = re.compile(r"/\*\*\s.*?\*/", re.DOTALL)
_INDENT_AND_COMMENTS = re.compile(r"^\s*(//.*\s*)*", re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_ONCE = "const once = (run, exports) => () => (exports ??= run());\n"


def write_scripts(folder: Path) -> None:
    """Writes the packs, and each script to the place under `folder` that it has in `STATIC`."""
    modules = (source.relative_to(STATIC).as_posix() for source in STATIC.rglob("*.js"))
    scripts = {name: _stub(name) if name in packed() else _loose(name) for name in modules}
    for name, script in (scripts | {pack: _pack(pack) for pack in PACKS}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(stripped(script), encoding="utf-8")


def stripped(script: str) -> str:
    return _INDENT_AND_COMMENTS.sub("", _DOC_COMMENT.sub("", script))


def _pack(pack: str) -> str:
    members = [module for module, its_pack in packed().items() if its_pack == pack]
    imported = (other for module in members for other in imports_of(module))
    functions = (_as_function(module, pack) for module in members)
    return "".join((_imports_from_packs(pack, imported), _ONCE, *functions))


def _as_function(module: str, pack: str) -> str:
    body = _EXPORT.sub(r"\1", _linked(module))
    body = _LATE_IMPORT.sub(lambda late: f'import("{_way(pack, beside(module, late[1]))}")', body)
    body = body.replace("import.meta.url", f'new URL("{_way(pack, module)}", import.meta.url).href')
    return f"export const {_name(module)} = once(() => {{\n{body}return {_exports(module)};\n}});\n"


def _stub(module: str) -> str:
    return (
        f"{_imports_from_packs(module, [module])}"
        f"export const {_exports(module)} = {_name(module)}();\n"
    )


def _loose(module: str) -> str:
    return _imports_from_packs(module, imports_of(module)) + _linked(module)


def _linked(module: str) -> str:
    """Its source, with each import of a packed module turned into a call."""

    def link(statement: re.Match[str]) -> str:
        imported = beside(module, statement["path"])
        if imported not in packed():
            return statement[0]
        names = (statement["names"] or "{}").replace(" as ", ": ")
        return f"const {names} = {_name(imported)}();"

    return IMPORT.sub(link, source_of(module))


def _imports_from_packs(importer: str, modules: Iterable[str]) -> str:
    names = defaultdict(set)
    for module in modules:
        if (pack := packed().get(module, importer)) != importer:
            names[pack].add(_name(module))
    return "".join(
        f'import {{{", ".join(sorted(names[pack]))}}} from "{_way(importer, pack)}";\n'
        for pack in names
    )


def _exports(module: str) -> str:
    return f"{{{', '.join(name for _, name in _EXPORT.findall(source_of(module)))}}}"


def _name(module: str) -> str:
    return "$" + re.sub(r"\W", "_", module.removeprefix("js/").removesuffix(".js"))


def _way(start: str, target: str) -> str:
    return f"./{relpath(target, dirname(start))}"
