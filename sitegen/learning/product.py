"""Which source files are the product itself, and which of them each one leads to."""

import re
from collections.abc import Collection, Iterable

from moorline.code.names.manifests import PACKAGE_FILES
from moorline.core.paths import ancestors, basename, parent
from moorline.graph.prose.codebase import is_aside
from moorline.repo.snapshot import Snapshot

from ..site.folders import CodeTree

_FOR_MAINTAINERS = (
    r"(?:^|/)(?:tools?|scripts?|hack|xtask|_examples?|tests?-\w+|generate)/"
    r"|^(?:gen|guide|tutorials?)/"
)
_VENDORED = rb"(?im)^\s*(?://|#|/?\*|\"\"\")\W*(?:this \w+ (?:is|was) )?vendored (?:from|copy)"
_HEADER = 1000


def is_of_the_product(path: str) -> bool:
    """False for examples, tests, the website and the maintainers' own tools."""
    return not (is_aside(path) or re.search(_FOR_MAINTAINERS, path))


def is_vendored(snapshot: Snapshot, path: str) -> bool:
    """Whether a file says that it is a copy, or lies beside a licence that is no package's."""
    beside = snapshot.listdir(parent(path)) if "/" in path else {}
    is_licensed = any(re.match(r"LICEN[CS]E|COPYING", name) for name in beside)
    if is_licensed and beside.keys().isdisjoint(PACKAGE_FILES):
        return True
    return bool(re.search(_VENDORED, (snapshot.read(path) or b"")[:_HEADER]))


def package_folders(snapshot: Snapshot, paths: Iterable[str]) -> dict[str, str]:
    """For each file, the folder of the nearest manifest."""
    folders = {parent(path) for path in snapshot.files() if basename(path) in PACKAGE_FILES}
    return {path: next(filter(folders.__contains__, ancestors(path)), "") for path in paths}


def reached(tree: CodeTree, starts: Iterable[str], ends: Collection[str] = ()) -> set[str]:
    """Some files with all that they import, directly or not. The way stops at any of `ends`."""
    waiting = list(starts)
    found = set(waiting)
    while waiting:
        fresh = [path for path in tree.uses.get(waiting.pop(), ()) if path not in found]
        found.update(fresh)
        waiting += (path for path in fresh if path not in ends)
    return found
