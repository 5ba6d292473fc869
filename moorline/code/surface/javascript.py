"""JavaScript's and TypeScript's rules for what a package exports and where an import leads."""

from collections.abc import Iterator

from moorline.code.imports.javascript import aliased_places
from moorline.code.sources import is_test
from moorline.code.surface import entrypoints
from moorline.code.surface.declarations import Module
from moorline.code.surface.modules import Modules
from moorline.code.surface.readers.javascript import read_module
from moorline.core.paths import ancestors, basename, join, normalise, parent
from moorline.text.source import decode


class ScriptModules(Modules):
    """A scope is a file, or a TypeScript namespace."""

    constructor = "constructor"

    def read(self, path: str) -> Module | None:
        return self.parsed(read_module, path, entrypoints.is_declaration_file(path))

    def entries(self, path: str) -> Iterator[str]:
        manifest = entrypoints.script_package(self.snapshot, path)
        found = entrypoints.script_entries(self.snapshot, manifest, [path]) if manifest else {}
        return filter(None, (entrypoints.implied_entry(self.snapshot, path), *found.values()))

    def pairs(self, paths: list[str], new: Modules) -> Iterator[tuple[str, str]]:
        """An entry is known by the path that users import, whichever file is behind it."""
        sides = self.snapshot, new.snapshot
        manifests = {path for path in paths if basename(path) == entrypoints.MANIFEST}
        recast = {
            m for m in manifests if len({ascii(entrypoints.offered(s, m)) for s in sides}) > 1
        }
        code = [path for path in paths if path not in manifests]
        implied = filter(None, (entrypoints.implied_entry(self.snapshot, path) for path in code))
        yield from ((entry, entry) for entry in implied)
        owners = {entrypoints.script_package(self.snapshot, path) for path in code}
        for manifest in sorted(filter(None, owners | recast)):
            below = self.snapshot.walk(parent(manifest)) if manifest in recast else ()
            among = sorted(path for path in (*self.changed, *below) if not is_test(path))
            then, now = (entrypoints.script_entries(side, manifest, among) for side in sides)
            for (subpath, role), was in then.items():
                heirs = [now.get((subpath, other)) for other in (role, "code", "types")]
                # An entry whose source cannot be found any more is taken to be where it was.
                lost = was if "" in heirs else manifest + "/withdrawn"
                yield from [(was, next(filter(None, heirs), lost))] if was else ()

    def is_declared_apart(self, path: str) -> bool:
        if not path.endswith(("js", "jsx")):
            return False
        manifest = entrypoints.script_package(self.snapshot, path)
        entries = entrypoints.script_entries(self.snapshot, manifest, ()) if manifest else {}
        return any(role == "types" for _, role in entries)

    def locate(self, written: str, scope: str) -> str | None:
        if written.startswith("#") and self.module(scope + written):
            return scope + written
        path = scope if self.snapshot.blob(scope) else scope.partition("#")[0]
        is_relative = written.startswith(".")
        stems = [normalise(written, parent(path))] if is_relative else self._aliased(written, path)
        wants_types = entrypoints.is_declaration_file(path)
        places = [
            p for s in stems if s is not None for p in entrypoints.script_places(s, wants_types)
        ]
        gone = (place for place in places if place in self.changed)
        return next(filter(self.snapshot.blob, places), None) or next(gone, None)

    def _aliased(self, written: str, importer: str) -> list[str | None]:
        """Through `paths` in a `tsconfig.json`, or `imports` in a `package.json`."""
        names = ("tsconfig.json", entrypoints.MANIFEST)
        manifests = (join(folder, name) for folder in ancestors(importer) for name in names)
        return [
            place
            for manifest in filter(self.snapshot.blob, manifests)
            for place in self._by_manifest(manifest, written)
        ]

    def _by_manifest(self, manifest: str, written: str) -> list[str]:
        return self.view.cache.memo(
            f"aliased:{manifest}:{self.snapshot.blob(manifest)}:{written}",
            lambda: aliased_places(manifest, decode(self.snapshot.read(manifest) or b""), written),
        )

    def is_offered(self, name: str) -> bool:
        return not name.startswith(("_", "#", "["))
