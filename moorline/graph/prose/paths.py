"""Where a path or a link in a page leads."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from moorline.core.paths import (
    ancestors,
    basename,
    fixed_prefix,
    is_pattern,
    join,
    matches,
    normalise,
    parent,
)
from moorline.repo.snapshot import Snapshot
from moorline.text.prose.records import Mention
from moorline.text.source import decode

_PAGE_ENDINGS = (
    *(".md", ".mdx", ".rst"),
    *("/index.md", "/index.mdx", "/index.rst", "/_index.md", "/README.md", ".ipynb"),
)
_SERVED_FROM = ("", "public", "static", "src", "content")
_BUILT = ("bin", "build", "dist", "out", "target")


def places_of(mention: Mention, page: str) -> list[str]:
    """The paths that a mention may mean, the likeliest first."""
    return list(dict.fromkeys(_each_place(mention, page)))


def _each_place(mention: Mention, page: str) -> Iterator[str]:
    if mention.form == "included":
        return (place for _, place in included_places(mention.name, page))
    if mention.kind == "link":
        return filter(None, _link_places(mention.name, page))
    return iter(dict.fromkeys(filter(None, _places(mention, page))))


def locate(snapshot: Snapshot, mention: Mention, page: str) -> str | None:
    """The file or folder that a mention leads to. For a glob, the first file that it matches."""
    for place in _each_place(mention, page):
        if snapshot.exists(place):
            return place
        if mention.kind == "path" and is_pattern(place):
            pattern = f"**/{place}" if mention.form == "scope" and "/" not in place else f"/{place}"
            prefix = fixed_prefix(place)
            files = snapshot.walk(prefix) if prefix else snapshot.files()
            if found := next((path for path in files if matches([pattern], path)), None):
                return found
    if mention.kind == "link" and not re.match(r"[^#?]*\.\w+(?:$|[#?])", mention.name):
        places = (p for p in _each_place(mention, page) if p.endswith(_PAGE_ENDINGS[:2]))
        return next(filter(None, (_with_numbers(snapshot, place) for place in places)), None)
    return None


def without_number(name: str) -> str:
    """A name without the number that only puts it in order."""
    return re.sub(r"^\d+[._-](?=.)", "", name)


def _with_numbers(snapshot: Snapshot, place: str) -> str | None:
    """A page whose address lacks the numbers that order it, as in `2.guide/01-start.md`."""
    found = ""
    for part in place.split("/"):
        is_plain = snapshot.exists(join(found, part))
        names = [part] if is_plain else snapshot.listdir(found)
        name = next((n for n in names if n == part or without_number(n) == part), None)
        if name is None:
            return None
        found = join(found, name)
    return found


def _places(mention: Mention, page: str) -> Iterator[str | None]:
    """Prose writes paths from its own folder, from the root, or from a package between them."""
    written = mention.name
    if written.startswith("/") and mention.form != "scope":
        yield normalise(written) if "." in written else None  # Otherwise it is a route.
        return
    yield from (normalise(written, folder) for folder in ancestors(page))
    root, _, below = written.partition("/")
    if mention.form == "tree" and root not in _BUILT:  # It is often the name of the clone.
        yield from (normalise(below, folder) for folder in ancestors(page))


def included_places(target: str, page: str) -> Iterator[tuple[str, str]]:
    """Each folder from which a generator may take an included file, with the path that gives.

    Its settings name that folder, which is the page's own or one above it.
    """
    written = re.sub(r"^(?:@(?:site)?)?/|#.*", "", target)
    places = ((folder, normalise(written, folder)) for folder in ancestors(page))
    return ((folder, place) for folder, place in places if place)


def _link_places(target: str, page: str) -> Iterator[str | None]:
    """A site serves `guide.md` as `guide`, `guide/` or `guide.html`, from a root of its own."""
    written = re.split(r"[#?]", re.sub(r"^@(?:site)?/", "/", target))[0]  # `@site` is that root.
    if not written:
        yield page
        return
    if written.startswith("/"):
        folders = [
            join(above, below).rstrip("/") for above in ancestors(page) for below in _SERVED_FROM
        ]
        folders += [] if parent(page) else ["docs"]  # The site may take in a page from the root.
    else:
        # A page may be served as a folder, or be included by a page at the root.
        folders = [parent(page), page.rpartition(".")[0], ""]
        if re.match(r"\w[^/]*/", written):  # Docsify starts every link at the root of the site.
            folders[2:] = list(ancestors(page))[1:] or [""]
    for folder in folders:
        if place := normalise(written.lstrip("/"), folder):
            stem = re.sub(r"(?:/index)?\.html?$", "", place)
            yield from (stem + ending for ending in _PAGE_ENDINGS[:3])
            # A site serves a folder only by its index page. GitHub lists any, from the root.
            if not (written.startswith("/") and folder) or "." in basename(place):
                yield place
            yield from (stem + ending for ending in _PAGE_ENDINGS[3:])


def is_out_of_sight(snapshot: Snapshot, path: str) -> bool:
    """Whether git ignores a path, or it lies in a submodule or behind a symbolic link."""
    folders = list(filter(None, ancestors(path)))
    if any(map(snapshot.node, folders)):
        return True
    # Git does not look inside an ignored folder, whatever a later line says of the files there.
    is_inside = any(_is_ignored(snapshot, folder, is_folder=True) for folder in (*folders, path))
    return is_inside or _is_ignored(snapshot, path, is_folder=False)


def _is_ignored(snapshot: Snapshot, path: str, is_folder: bool) -> bool:
    """The verdict of the nearest `.gitignore` that has one."""
    for folder in ancestors(path):
        if rules := snapshot.read(join(folder, ".gitignore")):
            below = path[len(folder) :].lstrip("/") + "/" * is_folder
            verdict = _ignore_rules(rules, is_folder).check_file(below).include
            if verdict is not None:
                return bool(verdict)
    return False


@lru_cache(64)
def _ignore_rules(content: bytes, for_folders: bool) -> Any:
    from pathspec import GitIgnoreSpec, PathSpec

    try:
        spec = GitIgnoreSpec.from_lines(decode(content).split("\n"))
    except (ValueError, re.error):
        return GitIgnoreSpec([])
    # `GitIgnoreSpec` lets `*` outweigh a later `!*/`, where git goes by the last rule.
    return PathSpec(spec.patterns) if for_folders else spec
