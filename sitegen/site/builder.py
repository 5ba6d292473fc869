"""Runs MkDocs or Zensical, which supply the theme's frame and its stylesheets.

The frame around a page depends only on how deep the page lies. So a builder makes one stand-in page
for each depth, which is cached, and every real page is put together from that.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version

import yaml

from moorline.core.errors import MoorlineError
from moorline.core.resources import resource_path
from moorline.repo.cache import Cache

from .links import html_path
from .output import digest

_THEMES = {"mkdocs": "mkdocs-material", "zensical": "zensical"}
_HOME = "index.md"
_PARTS = ("head", "header", "footer", "content")
_STAND_IN = "MoorlinePart"
_USUAL_DEPTH = 8
_START = (
    "import gc, runpy, sys; gc.set_threshold(50_000); "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
)
"""Does what `python -m` does, but collects garbage less often, as a builder frees little."""


def source_file(meta: Mapping[str, str], html: str, hide_contents: bool = False) -> bytes:
    """A page's source file for a builder. Themes do not escape `meta`, so it must be HTML."""
    lines = [f"{key}: {_yaml_text(value)}\n" for key, value in meta.items() if value]
    if hide_contents:
        lines.append("hide: [toc]\n")
    return f"---\n{''.join(lines)}---\n\n{html}\n".encode("utf-8", "replace")


def _yaml_text(text: str) -> str:
    return json.dumps(text.encode("ascii", "xmlcharrefreplace").decode()).replace("\x7f", "")


class Theme:
    """A builder's theme. The builder starts at once, and runs while the pages are being made."""

    def __init__(self, builder: str, cache: Cache) -> None:
        self.stamp = f"{builder} {version(builder)} {version(_THEMES[builder])}"
        """Names the builder and its theme, with their versions."""
        self._builder = builder
        self._cache = cache
        self._usual = self._start(_USUAL_DEPTH)

    def around(
        self, pages: Iterable[tuple[str, Mapping[str, str]]], deepest: int
    ) -> dict[str, bytes]:
        """The theme's files, and an HTML file for each page, which has a text for each part.

        `deepest` is the most folders that any page lies below the root.
        """
        deepest = max(deepest, _USUAL_DEPTH)
        built = (self._usual if deepest == _USUAL_DEPTH else self._start(deepest))()
        stand_ins = (built.get("d/" * n + html_path(_HOME), b"") for n in range(deepest + 1))
        frames = [_frame(self._builder, stand_in) for stand_in in stand_ins]
        files = {path: data for path, data in built.items() if _is_theme_file(path)}
        for path, parts in pages:
            pieces = frames[path.count("/")].copy()
            pieces[1::2] = [parts[name] for name in pieces[1::2]]
            files[html_path(path)] = "".join(pieces).encode("utf-8", "replace")
        return files

    def _start(self, deepest: int) -> Callable[[], dict[str, bytes]]:
        project = _project(deepest)
        key = "site-theme:" + digest(*project, *project.values(), self.stamp)
        build: Callable[[], dict[str, bytes]] = partial(_built, self._builder, project)
        if self._cache.lacking([key]):
            thread = ThreadPoolExecutor(1)
            build = thread.submit(build).result
            thread.shutdown(wait=False)
        return partial(self._cache.memo, key, build)


def _project(deepest: int) -> dict[str, bytes]:
    """The files from which a builder makes a stand-in page for each depth."""
    overrides = sorted(read_tree(resource_path("templates", "site/theme")))
    project = {"mkdocs.yml": _mkdocs_yml()} | {f"theme/{path}": data for path, data in overrides}
    stand_in = source_file({name: _STAND_IN + name for name in _PARTS[:3]}, _STAND_IN + _PARTS[3])
    return project | {f"docs/{'d/' * depth}{_HOME}": stand_in for depth in range(deepest + 1)}


def _built(builder: str, project: Mapping[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory(prefix="moorline-site-") as folder:
        write_tree(folder, project)
        _run(builder, folder)
        built = read_tree(os.path.join(folder, "site"))
        return {path: data for path, data in built if path.endswith((".html", ".css"))}


def _frame(builder: str, stand_in: bytes) -> list[str]:
    """A stand-in page in pieces, of which every second is the name of a part."""
    pieces = re.split(rf"{_STAND_IN}(header|head|footer|content)", stand_in.decode())
    if sorted(pieces[1::2]) != sorted(_PARTS):
        raise MoorlineError(f"{builder} made no usable page, and the site was left as it was")
    return pieces


def _is_theme_file(path: str) -> bool:
    # The rest is the theme's search, which is not used, and a sitemap with the day's date in it.
    return path.startswith("assets/stylesheets/") and path.endswith(".css")


def _mkdocs_yml() -> bytes:
    settings = {
        "site_name": "Moorline",
        "use_directory_urls": False,
        "theme": {
            "name": "material",
            "variant": "classic",
            "custom_dir": "theme",
            "font": False,
        },
        "plugins": [],
        "markdown_extensions": [f"{__package__}.passthrough"],
        "nav": [_HOME],
        "not_in_nav": "*",
    }
    return yaml.safe_dump(settings).encode()


def _run(builder: str, folder: str) -> None:
    done = subprocess.run(
        [sys.executable, "-c", _START, builder, "build", "--strict", "--config-file", "mkdocs.yml"],
        cwd=folder,
        env={**os.environ, "NO_MKDOCS_2_WARNING": "1", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        said = "\n".join(done.stdout.decode(errors="replace").splitlines()[-20:])
        raise MoorlineError(f"{builder} failed, and the site was left as it was:\n{said}")


def write_tree(folder: str, files: Mapping[str, bytes]) -> None:
    """Fill a scratch folder."""
    for name in {os.path.dirname(path) for path in files}:
        os.makedirs(os.path.join(folder, name), exist_ok=True)
    for path, data in files.items():
        with open(os.path.join(folder, path), "wb") as file:
            file.write(data)


def read_tree(folder: str) -> Iterator[tuple[str, bytes]]:
    """Every file below a folder, with its content."""
    for holder, _, names in os.walk(folder):
        prefix = holder[len(folder) + 1 :].replace(os.sep, "/")
        for name in names:
            with open(os.path.join(holder, name), "rb") as file:
                yield f"{prefix}/{name}".lstrip("/"), file.read()
