"""The search index. Pagefind is given only each page's words, which it reads twice as fast."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from html import escape
from importlib.metadata import version

from moorline.errors import MoorlineError

from .builder import read_tree, write_tree
from .links import html_path
from .model import ASSETS, SitePage
from .output import Output, digest

FOLDER = ASSETS + "search/"
_IGNORED = re.compile(r"<(\w+) [^<>]*data-pagefind-ignore")
_INLINE_TAG = re.compile(r"</?(?:span|a|code|em|strong|b|i)\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")
_MOST_FRAGMENT_FILES = 256


def add_index(pages: Iterable[SitePage], places: Mapping[str, str], output: Output) -> None:
    """Index the pages that have a kind."""
    records = {html_path(places[page.path]): _record(page) for page in pages if page.kind}
    recipe = digest(version("pagefind"), *records, *records.values())
    if not records or output.reuse(recipe):
        return
    with tempfile.TemporaryDirectory(prefix="moorline-search-") as folder:
        write_tree(os.path.join(folder, "pages"), records)
        options = ("--site", "pages", "--output-path", "index", "--keep-index-url", "--silent")
        limit = ("--max-fragments", str(_MOST_FRAGMENT_FILES))
        command = [sys.executable, "-m", "pagefind", *options, *limit]
        # Pagefind takes any of its options from the environment.
        env = {name: value for name, value in os.environ.items() if name[:9] != "PAGEFIND_"}
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True)
        if done.returncode:
            raise MoorlineError(f"pagefind failed: {done.stderr.decode(errors='replace')}")
        made = read_tree(os.path.join(folder, "index"))
        unused = re.compile(r"pagefind-(?:.*ui|highlight)\.")
        output.add({FOLDER + path: data for path, data in made if not unused.match(path)}, recipe)


def _record(page: SitePage) -> bytes:
    html = _INLINE_TAG.sub("", _without_ignored(page.html)).replace("</dd>", " ·")
    words = " ".join(_TAG.sub(" ", html).split())
    return (
        f'<html lang="en"><body data-pagefind-filter="kind:{escape(page.kind)}">'
        f"<h1>{escape(page.title)}</h1><p>{words}</p></body></html>"
    ).encode("utf-8", "replace")


def _without_ignored(html: str) -> str:
    kept, at = [], 0
    html = re.sub(r"<h1\b.*?</h1>", "", html, count=1, flags=re.S)
    while found := _IGNORED.search(html, at):
        kept.append(html[at : found.start()])
        depth = 0
        for tag in re.compile(rf"<(/?){found[1]}\b[^<>]*>").finditer(html, found.start()):
            depth += -1 if tag[1] else 1
            if not depth:
                break
        at = max(found.end(), html.find(">", found.end()) + 1) if depth else tag.end()
    return " ".join([*kept, html[at:]])
