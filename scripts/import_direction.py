"""Fails if the library imports `hooks` or `sitegen`, or if either of those imports the other."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

FORBIDDEN = {
    "moorline": ("hooks", "sitegen"),
    # Their own absolute names too: inside these two, imports are relative.
    "hooks": ("hooks", "sitegen"),
    "sitegen": ("hooks", "sitegen"),
}


def violations(root: Path) -> Iterator[str]:
    for top, forbidden in FORBIDDEN.items():
        for file in sorted((root / top).rglob("*.py")):
            package = file.relative_to(root).parts[:-1]
            package = package if top == "moorline" else ("moorline", *package)
            for node in ast.walk(ast.parse(file.read_bytes())):
                is_relative = isinstance(node, ast.ImportFrom) and node.level
                for name in _imported(node, package):
                    part = name.removeprefix("moorline.").partition(".")[0]
                    if part in forbidden and not (is_relative and part == top):
                        yield f"{file.relative_to(root)}:{node.lineno}: must not import {name}"


def _imported(node: ast.AST, package: tuple[str, ...]) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if not isinstance(node, ast.ImportFrom):
        return []
    start = package[: len(package) - node.level + 1] if node.level else ()
    module = [*start, *filter(None, [node.module])]
    return [".".join([*module, alias.name]) for alias in node.names]


if __name__ == "__main__":
    found = list(violations(Path(__file__).parent.parent))
    print("\n".join(found) or "Imports go one way.")
    sys.exit(bool(found))
