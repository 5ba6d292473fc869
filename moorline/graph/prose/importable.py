"""Whether a reader could import a name from one of the project's modules."""

import re
from collections.abc import Iterator
from functools import cached_property

from moorline.code.names.manifests import last_part
from moorline.code.surface.entrypoints import offered, script_entries
from moorline.code.surface.go import GoModules
from moorline.code.surface.javascript import ScriptModules
from moorline.code.surface.libraries import crate_root
from moorline.code.surface.modules import Modules
from moorline.code.surface.rust import RustModules
from moorline.core.paths import basename, join, parent
from moorline.graph.prose.codebase import Codebase

_MANIFESTS = ("package.json", "Cargo.toml", "go.mod")
_MADE_AT_RUN_TIME = ("__getattr__", "globals", "modules", "lazy_loader")
_EXPORTS_AT_RUN_TIME = r"Object\.assign\((?:module\.)?exports\b|\bexports\[\w"


class Importable:
    """The modules of one snapshot, by the names under which a page imports them."""

    def __init__(self, code: Codebase) -> None:
        self._code = code
        self._scripts = ScriptModules(code.view)
        self._rust = RustModules(code.view)
        self._go = GoModules(code.view)

    def offers(self, module: str, name: str) -> bool | None:
        """Whether a module has a name for its users. None if it is unknown or cannot be read."""
        answers = [*self._by_python(module, name)]
        for manifest, package in self._packages:
            for modules, scope in self._scopes(manifest, package, module):
                answers.append(self._answer(modules, scope, name))
        return True if any(answers) else None if None in answers or not answers else False

    def go_packages(self, word: str) -> Iterator[str]:
        """The import paths of the Go packages that code calls by a word."""
        for manifest, package in self._packages:
            if basename(manifest) == "go.mod":
                yield from [package] if last_part(package) == word else ()
                inside = join(parent(manifest), "")
                folders = (f for f in self._code.by_name.get(word, ()) if f.startswith(inside))
                yield from (join(package, folder.removeprefix(inside)) for folder in folders)

    @cached_property
    def _packages(self) -> list[tuple[str, str]]:
        own = self._code.packages
        return [(p, name) for p in own if basename(p) in _MANIFESTS for name in own[p].names]

    def _scopes(self, manifest: str, package: str, module: str) -> Iterator[tuple[Modules, str]]:
        snapshot, file = self._code.view.snapshot, basename(manifest)
        crate, _, inner = module.partition(".")
        if file == "Cargo.toml" and crate == package.replace("-", "_"):
            root = crate_root(snapshot, join(parent(manifest), "src/lib.rs"))
            scope = root and self._rust.locate(inner.replace(".", "::") or "self", root)
            yield from [(self._rust, scope)] if scope else ()
        elif file != "Cargo.toml" and f"{module}/".startswith(f"{package}/"):
            below = module.removeprefix(package)
            if file == "go.mod":
                yield self._go, (parent(manifest) + below).strip("/")
                return
            entries = script_entries(snapshot, manifest, ()).items()
            yield from ((self._scripts, file) for (at, _), file in entries if at == f".{below}")
            # An `index.js` beside the manifest may be written by hand, and not built from `src/`.
            named = {t.removeprefix("./") for t in offered(snapshot, manifest).get(f".{below}", ())}
            index = join(parent(manifest), "index.js")
            if "index.js" in named and snapshot.exists(index):
                yield self._scripts, index

    def _answer(self, modules: Modules, scope: str, name: str) -> bool | None:
        if modules is self._go and self._go.module(join(scope, name)):
            return True
        module = modules.module(scope)
        if module is None:  # A folder such as Go's `pkg` only holds packages.
            is_a_package = modules is self._go and not name[0].isupper()
            is_missing = not self._code.view.snapshot.is_folder(join(scope, name))
            return False if is_a_package and is_missing else None
        if modules.resolve(scope, name):
            return True
        # It may be passed on from a place that cannot be followed.
        is_named = name in module.exported or name in module.unread
        if modules is self._scripts and re.search(_EXPORTS_AT_RUN_TIME, self._code.text(scope)):
            return None
        return None if is_named or modules.starred(scope).foreign else False

    def has_default(self, module: str) -> bool:
        """Whether a script module has a default export, which may have members of any name."""
        scopes = (found for package in self._packages for found in self._scopes(*package, module))
        return any("default" in modules.exports(scope) for modules, scope in scopes)

    def script_packages(self) -> list[str]:
        """The names under which users import the project's JavaScript packages."""
        return [name for manifest, name in self._packages if basename(manifest) == "package.json"]

    def _by_python(self, module: str, name: str) -> Iterator[bool | None]:
        for path in self._code.python_files(module):
            names = self._code.names(path)
            is_folder = self._code.view.snapshot.is_folder(join(parent(path), name))
            named = (s for s in names.symbols if s.name == name and s.kind != "literal")
            is_defined = any(not symbol.owner for symbol in named)
            if is_defined or is_folder or self._code.python_files(f"{module}.{name}"):
                yield True
            else:
                is_open = "*" in names.imports or not names.words.isdisjoint(_MADE_AT_RUN_TIME)
                yield None if is_open or names.is_damaged or name in names.words else False
