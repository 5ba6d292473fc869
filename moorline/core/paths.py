"""Repository paths: relative to the root, with forward slashes. The root itself is ""."""

import posixpath
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any


def parent(path: str) -> str:
    """The folder that holds a path."""
    return path.rpartition("/")[0]


def basename(path: str) -> str:
    """The last part of a path."""
    return path.rpartition("/")[2]


def file_stem(path: str) -> str:
    """A file's name without its last ending."""
    return basename(path).rpartition(".")[0]


def join(folder: str, name: str) -> str:
    """A path inside a folder."""
    return f"{folder}/{name}" if folder else name


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first, ending with the root."""
    while path:
        path = parent(path)
        yield path


def is_under(path: str, folder: str) -> bool:
    """Whether a path is this folder or lies below it."""
    return not folder or path == folder or path.startswith(folder + "/")


def normalise(written: str, folder: str = "") -> str | None:
    """A path as someone wrote it in `folder`, or None if it leaves the repository."""
    written = written.strip().replace("\\", "/")
    if written[1:3] == ":/" or "\0" in written:
        return None
    path = posixpath.normpath(written.lstrip("/") if written[:1] == "/" else join(folder, written))
    if is_under(path, "..") or is_under(path.lower(), ".git"):
        return None
    return "" if path == "." else path


@lru_cache(256)  # Each step of judging an anchor asks again.
def candidates(written: str, holder: str) -> tuple[str, ...]:
    """The paths that `written` may mean in the file `holder`: from the root, or from its folder."""
    beside = normalise(written, parent(holder))
    found = [normalise(written), beside]
    if written.startswith(("./", ".\\")) or written == ".":
        found.reverse()
    return tuple(dict.fromkeys(path for path in found if path is not None))


def is_pattern(text: str) -> bool:
    """Whether text has a wildcard."""
    return "*" in text or "?" in text or "[" in text or "{" in text


def fixed_prefix(pattern: str) -> str:
    """The part of a pattern before its first wildcard: `src/api` for `src/api/**/*.py`."""
    parts = pattern.strip("/").split("/")
    fixed = next((n for n, part in enumerate(parts) if is_pattern(part)), len(parts))
    return "/".join(parts[:fixed])


def matches(patterns: Iterable[str], path: str) -> bool:
    """Whether a path matches, as in `.gitignore` with `{a,b}` added. The last match decides.

    One difference: a name without a wildcard is a path from the root.
    """
    matched = False
    for pattern in patterns:
        negated = pattern.startswith("!")
        if matched == negated and _match(pattern.removeprefix("!").removeprefix("./"), path):
            matched = not negated
    return matched


def overridden(usual: bool, patterns: tuple[str, ...], path: str) -> bool:
    """Return `usual`, unless the last matching pattern says yes (`pattern`) or no (`!pattern`)."""
    for pattern in reversed(patterns):
        if matches([pattern.removeprefix("!")], path):
            return not pattern.startswith("!")
    return usual


def _match(pattern: str, path: str) -> bool:
    # The literal and `folder/**` cases spare most runs the import of pathspec.
    if pattern and is_under(path, pattern.removesuffix("/**").strip("/")):
        return True
    if not is_pattern(pattern):
        return False
    if "/" in pattern.rstrip("/") and not is_under(path, fixed_prefix(pattern)):
        return False
    return bool(_compile(pattern).match_file(path))


@cache
def _compile(pattern: str) -> Any:
    from pathspec import PathSpec

    try:
        return PathSpec.from_lines("gitignore", _expand_braces(pattern))
    except Exception:  # pathspec has its own errors, and lets those of `re` through
        return PathSpec([])


def _expand_braces(pattern: str) -> list[str]:
    done: list[str] = []
    pending = [pattern]
    while pending and len(done) < 256:
        current = pending.pop()
        close = current.find("}")
        start = current.rfind("{", 0, max(close, 0))
        if start < 0:
            done.append(current)
            continue
        options = current[start + 1 : close].split(",")
        pending += [current[:start] + option + current[close + 1 :] for option in options]
    return done


FOREIGN_FOLDERS = frozenset(
    {
        *("node_modules", "bower_components", "vendor", "_vendor", "vendored", "site-packages"),
        *("third_party", "third-party", "thirdparty", "3rdparty", ".venv", "venv", ".tox", "Pods"),
        *("fixtures", "__fixtures__", "testdata", "__pycache__", ".yarn", "Godeps"),
    }
)
"""Folders of third-party code and test fixtures, whose files are not the project's own."""


def is_markdown(path: str) -> bool:
    """Whether a path has a Markdown extension, in any letter case."""
    return path.lower().endswith((".md", ".markdown", ".mdx"))
