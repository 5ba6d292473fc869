"""The import statements of Python, JavaScript, Rust and Go, in code that may be a fragment."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SCRIPT_NAMES = r"(?P<names>[\w$*, ]*(?:\{[^}]*\})?)"
_PYTHON = r"(?m)^[ \t]*from +(?P<module>[\w.]+) +import +(?P<names>\([^)]*\)|.+)"
_RUST = r"(?m)^[ \t]*(?:pub\S* +)?use +(?P<module>[\w:]+)::(?P<names>\{[^;]*\}|[\w* ]+);"
_SCRIPTS = (
    rf"(?m)^[ \t]*(?:im|ex)port +(?:type +)?{_SCRIPT_NAMES} *from *['\"](?P<module>[^'\"]+)['\"]",
    r"(?m)(?:const|let|var) +(?P<names>[\w$]+|\{[^}]*\}) *= *"
    r"require\(['\"](?P<module>[^'\"]+)['\"]\)(?:\.(?P<member>[\w$]+)(?=;?$))?",
)
_GO_MODULE = r"(?:(?P<alias>\w+) +)?\"(?P<module>[\w./-]+)\"[ \t]*(?://.*)?$"
_GO, _GO_LISTED = rf"(?m)^import +{_GO_MODULE}", rf"(?m)^[ \t]*{_GO_MODULE}"
_GO_LIST = r"(?ms)^[ \t]*import +\(.*?(?:^[ \t]*\)|\Z)"
_PYTHON_MODULE = r"(?m)^[ \t]*import +(?P<module>[\w.]+)(?: +as +(?P<alias>\w+))?[ \t]*(?:#.*)?$"
_WHOLE_MODULES = (_PYTHON_MODULE, _GO, _GO_LISTED)
_ALL = (_PYTHON, _RUST, *_SCRIPTS, _PYTHON_MODULE, _GO)


class Import(NamedTuple):
    """One name that a statement binds."""

    local: str
    module: str
    name: str
    """Its name inside the module. Empty when the whole module is bound."""
    offset: int


def imports_in(code: str) -> Iterator[Import]:
    """Every name that some code imports. Rust's `::` becomes a dot."""
    for found in _statements(code):
        module, pattern = found["module"].replace("::", "."), found.re.pattern
        if pattern in _WHOLE_MODULES:
            last = re.sub(r"/v\d+$", "", module).rpartition("/")[2]
            usual = last if "/" in module else last.partition(".")[0]
            yield Import(found["alias"] or usual, module, "", found.start("module"))
            continue
        if found.groupdict().get("member") not in (None, "default") and "{" not in found["names"]:
            yield Import(found["names"], module, found["member"], found.start("member"))
            continue
        listed = re.sub(r"#.*|//.*|\btype ", lambda cut: " " * len(cut[0]), found["names"])
        if pattern == _RUST:
            yield from _in_a_tree(module, listed, found.start("names"))
            continue
        for item in re.finditer(r"([\w$*]+)(?:(?: +as +|: +)([\w$]+))?", listed):
            is_default = pattern in _SCRIPTS and "{" not in listed[: item.start()]
            name = "" if is_default or item[1] == "*" else item[1]
            yield Import(item[2] or item[1], module, name, found.start("names") + item.start())


def _in_a_tree(module: str, listed: str, offset: int) -> Iterator[Import]:
    """The names in Rust's `{Oven, gas::Valve, wood::{Oak, Ash}}`, each with its own module."""
    modules = [module]
    for item in re.finditer(r"((?:\w++::)*+)(?:(\{)|([\w*]+)(?: +as +(\w+))?)|\}", listed):
        inner = ".".join([modules[-1], *re.findall(r"\w+", item[1] or "")])
        if item[2]:
            modules.append(inner)
        elif item[3]:
            name = "" if item[3] == "*" else item[3]
            yield Import(item[4] or item[3], inner, name, offset + item.start(3))
        elif modules[1:]:
            modules.pop()


def without_imports(code: str) -> str:
    """Code with its import statements left out, and every other line where it was."""
    kept, at = [], 0
    for start, end in sorted(found.span() for found in _statements(code)):
        kept += [code[at:start], "\n" * code.count("\n", max(at, start), end)]
        at = max(at, end)
    return "".join(kept) + code[at:]


def _statements(code: str) -> Iterator[re.Match[str]]:
    if any(word in code for word in ("import", "export", "use ", "require(")):
        for pattern in _ALL:
            yield from re.finditer(pattern, code)
        # Outside Go's list of imports, a string on a line of its own is only a string.
        for listed in re.finditer(_GO_LIST, code):
            yield from re.compile(_GO_LISTED).finditer(code, *listed.span())
