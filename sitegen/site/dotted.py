"""Finds the Python module or definition that a dotted name means, as Sphinx's roles write it."""

from functools import cached_property

from moorline.core.paths import join, parent
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.targets import Target

from .folders import CodeTree, Defined


class DottedNames:
    """The modules of the product, and what each defines at its top."""

    def __init__(self, tree: CodeTree) -> None:
        self._tree = tree

    def target(self, name: str) -> Target | None:
        """What `kiln.oven`, `kiln.Oven` or `Oven.fire` means, if that is one place alone."""
        parts = name.split(".")
        found = {Target(path) for path in self._modules.get(name, ())}
        for at, part in enumerate(() if found else parts):
            for path, module, defined in self._definitions.get(part, ()):
                # A package offers what its modules define, so a name may skip some of them.
                remaining = iter(module.split("."))
                is_inside = all(qualifier in remaining for qualifier in parts[:at])
                if is_inside and (at == len(parts) - 1 or defined.kind == "class"):
                    found.add(Target(path, part))
        return found.pop() if len(found) == 1 else None

    @cached_property
    def _modules(self) -> dict[str, list[str]]:
        files = self._tree.file_pages
        modules: dict[str, list[str]] = {}
        for path in (path for path in files if path.endswith(".py") and not is_aside(path)):
            root = parent(path)
            while root and join(root, "__init__.py") in files:
                root = parent(root)
            name = path[len(root) : -len(".py")].strip("/").removesuffix("/__init__")
            modules.setdefault(name.replace("/", "."), []).append(path)
        return modules

    @cached_property
    def _definitions(self) -> dict[str, list[tuple[str, str, Defined]]]:
        by_name: dict[str, list[tuple[str, str, Defined]]] = {}
        for module, paths in self._modules.items():
            for path in paths:
                for defined in self._tree.definitions(path):
                    by_name.setdefault(defined.name, []).append((path, module, defined))
        return by_name
