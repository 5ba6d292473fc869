"""Links that lead to a removed file by the project's own address on a forge."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import is_out_of_sight
from moorline.mentions.gone_paths import PathJudge
from moorline.mentions.records import Gone, Successor
from moorline.text.prose.records import Mention

# A link to a tag, a commit or another branch outlives the file.
_ON_THE_TRUNK = (
    r"https?://(?:www\.)?(?:github\.com|gitlab\.com|codeberg\.org|raw\.githubusercontent\.com)"
    r"/(?P<repository>[\w.-]+/[\w.-]+)/(?:(?:-/)?(?:blob|tree|raw)/|src/branch/)?(?:refs/heads/)?"
    r"(?:main|master|trunk|HEAD)/(?P<path>[\w./%@+-]*\w)(?P<rest>/?(?:#[\w-]+)?)"
)
_AS_ITS_OWN = (
    r"(?im)(?:^module "
    r"|\b(?:repository|homepage|source(?: code)?|url|github|code)[\"']? *[:=] *[\"'])"
    r"(?:[^\s\"']*?(?:\.com|\.org)[/:]|github:)?"
    r"([\w-]+/[\w.-]+?)(?:\.git|/v\d+|/)?(?=[\"'#\s])"
)


def lost_addresses(paths: PathJudge, pages: Pages, now: Codebase, page: str) -> Iterator[Gone]:
    """The links in one page to a file or a folder that is no longer on the default branch."""
    if not any(_place(found) in paths.removed for found in _addresses(now.text(page))):
        return
    for passage in pages.page(page).passages:
        for found in _addresses(passage.text):
            was = _place(found)
            if was not in paths.removed or not _is_ours(now, found["repository"]):
                continue
            if now.view.snapshot.exists(was) or is_out_of_sight(now.view.snapshot, was):
                continue
            new, trunk = paths.moved(was), passage.text[found.start() : found.start("path")]
            successor = Successor(trunk + new + found["rest"], True) if new else None
            line = passage.start + passage.text.count("\n", 0, found.start())
            link = Mention("link", found[0], line)
            for mention in pages.claims_of(passage._replace(mentions=(link,))):
                yield Gone(page, mention, was, "", successor, 3)


def _addresses(text: str) -> Iterator[re.Match[str]]:
    return re.finditer(_ON_THE_TRUNK, text)


def _place(address: re.Match[str]) -> str:
    return unquote(address["path"])


def _is_ours(code: Codebase, repository: str) -> bool:
    """Whether a manifest gives a repository as its own. A clone's remotes may differ, and other
    projects have an `examples/` too."""
    found = {path: re.findall(_AS_ITS_OWN, code.text(path)) for path in code.packages}
    naming = [path for path in found if found[path]]
    # A package further in may have a repository of its own.
    outermost = min(naming, key=lambda path: path.count("/"), default=None)
    return outermost is not None and repository.lower() in map(str.lower, found[outermost])
