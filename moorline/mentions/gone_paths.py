"""Paths and links that a change left leading nowhere."""

import posixpath
import re

from moorline.code.languages.table import language_of
from moorline.core.paths import (
    ancestors,
    basename,
    file_stem,
    fixed_prefix,
    is_pattern,
    is_under,
    parent,
)
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.graph.prose.pages import Pages, is_readme
from moorline.graph.prose.paths import (
    included_places,
    is_out_of_sight,
    locate,
    places_of,
    without_number,
)
from moorline.mentions.records import Gone, Successor
from moorline.repo.change import Change
from moorline.repo.words import content_if_held
from moorline.text.prose.records import Mention
from moorline.text.prose.roles import is_among_change_notes, is_of_docsify, is_shipped
from moorline.text.prose.shapes import ROOT, has_extension

# Files that any project has. A page for users means its reader's.
USUAL_FILE = (
    r"(?i)\..*|(?:setup|package|pyproject|requirements|tox|cargo|go|[jt]sconfig|main|index|app|lib"
    r"|mod|config|conf|conftest|settings|manage|test|server|__init__|__main__|manifest|mkdocs|readme"
    r"|contributing|changelog|licen[cs]e"
    r"|docker-compose|compose|\w+file|\w+\.config|\w+-lock|yarn|poetry|uv)(?:\.\w+)?"
    r"|src|lib|dist|build|bin|docs?|tests?|public|static|templates|scripts|examples"
)
_BEFORE_OUTPUT = r"(?: -o| --(?:\w+-)?(?:out|output|report|dest)(?:-file|-dir|-path)?)[ =]+$"
_STAND_IN = r"(?i)── (?:my|your)[_-]"
"""A drawing with such an entry shows the reader's project."""
_BASE_PATH = rb"base_path:.*(?:\n +- .*)*"
_OUTPUT = r"(?:^|/)(?:dist|build|out)/"
_USUAL_PATH = (
    r"src/(?:index|main|app|lib)\.\w+|tests?/(?:unit|integration|e2e|conftest\.py)"
    r"|cmd/(?:server|app|api|web|main)"
)
_OF_THE_READER = (
    r"(?i)(?:\b(?:your(?: own)?(?: \w+)?|(?:create|add|adding|have) (?:an?|the following)(?: \w+)?"
    r"|save (?:this|it|the following)(?: \w+)? (?:to|as|in)"
    r"|(?:named|called)|can be (?:stored|placed|put) (?:at|in))|in our case,)[ `*\"']*$"
)


def removed_paths(change: Change) -> set[str]:
    """The files that a change removed, and the folders that went with them."""
    files = {path for path in change.paths if not change.head.exists(path)}
    folders = {folder for path in files for folder in ancestors(path) if folder}
    return files | {folder for folder in folders if not change.head.is_folder(folder)}


def search_words(path: str) -> list[str]:
    """Phrases, one of which a page must have in order to name a path or match it with a glob."""
    stem = without_number(file_stem(path) or basename(path))
    folder = [basename(parent(path))] if stem.lower() in ("index", "_index", "readme") else []
    return [stem, *folder]


class PathJudge:
    """Judges mentions of paths against one change. `pages` and `now` may be of a later snapshot."""

    def __init__(self, change: Change, pages: Pages, now: Codebase) -> None:
        self._change = change
        self._pages = pages
        self._now = now
        self._snapshot = now.view.snapshot
        self.removed = removed_paths(change)
        self._origins = {new: old for old, new in change.renames.items()}

    def gone(self, page: str, mention: Mention) -> Gone | None:
        """What a path or a link led to before the change, if it leads nowhere now."""
        was = self._place_before(page, mention)
        if was is None or locate(self._snapshot, mention, page):
            return None
        # A link without an ending may now lead to a page of another format, which a build makes.
        forms = (p for p in places_of(mention, page) if file_stem(p) == file_stem(was))
        places = [was, *(p for p in forms if parent(p) == parent(was) and has_extension(p))]
        if any(is_out_of_sight(self._snapshot, p) for p in places) or self._is_generated(was):
            return None
        is_address = mention.kind == "link" and mention.form != "included"
        if is_address and self._is_still_served(mention.name, was):
            return None
        if self._is_found_by_name(mention, was) or self._is_sought_elsewhere(mention):
            return None
        if mention.kind == "path" and (self._is_built(was) or self._is_refilled(mention, was)):
            return None
        if mention.kind == "path" and not self._is_this_repository(page, mention, was):
            return None
        is_glob = (
            mention.kind == "path" and is_pattern(mention.name) and not was.endswith(mention.name)
        )
        successor = self._moved_glob(mention) if is_glob else self._successor(page, mention, was)
        matched = "the files that" if successor else "the last file that"
        what = f"{matched} matched {mention.name}" if is_glob else was
        if was not in self.removed and self._snapshot.exists(was):
            what = f"the link {mention.name}"  # It is the page that moved.
        is_exact = mention.kind == "link" or "/" in mention.name.removeprefix("./").strip("/")
        return Gone(page, mention, what, "", successor, 3 if is_exact else 1)

    def _is_still_served(self, target: str, was: str) -> bool:
        """Whether a site's address outlives its file: as a section, or through a redirect."""
        address = target.partition("#")[0].rstrip("/")
        if address.startswith("/") and self._has_address(was):
            return True
        if "." in basename(address):  # A site serves the files of these folders from its root.
            served = rf"(?:^|/)(?:static|public){re.escape(address)}$"
            namesakes = self._now.by_name.get(basename(address), ())
            return address[0] == "/" and any(re.search(served, path) for path in namesakes)
        if self._snapshot.is_folder(was.rpartition(".")[0] or was):
            return True
        redirect = re.compile(rf"(?<![(\w]){re.escape(address)}/?(?:['\"\s]|$)".encode())
        sides = (self._change.base, self._change.head)
        for path in self._change.paths if address.startswith("/") else ():
            before, after = (len(redirect.findall(side.read(path) or b"")) for side in sides)
            if after > before:
                return True
        listed = rf"(?m)(?:\b(?:from|source)\W+|^){re.escape(address)}/?['\"\s]"
        return address.startswith("/") and any(self._now.holding([address], listed))

    def _has_address(self, was: str) -> bool:
        """Whether a site may serve a file under the address that it gave to another."""
        top, wanted = was.partition("/")[0], _served_as(was)
        files = self._snapshot.walk(top) if self._snapshot.is_folder(top) else ()
        stem = basename(wanted)
        return any(stem in path and _served_as(path) == wanted for path in files)

    def _is_generated(self, path: str) -> bool:
        """Whether code that is newer than the removal names a page, as one that writes it does."""
        writers = self._now.naming(path) if path.endswith((".md", ".mdx", ".rst")) else ()
        name = basename(path).encode()
        return any(name not in (self._change.base.read(writer) or b"") for writer in writers)

    def _is_built(self, path: str) -> bool:
        """Whether a build's output only left git, as a manifest or a script that names it shows."""
        if not has_extension(path) and self._now.is_own_program(basename(path)):
            base = self._change.base
            if base.blob(path) and not content_if_held(base, path).startswith(b"#!"):
                return True  # The compiled program had been committed by mistake.
        return bool(re.search(_OUTPUT, path)) and any(self._now.naming(path))

    def _is_refilled(self, mention: Mention, was: str) -> bool:
        """Whether a release only used up the changelog's entries. The next change adds one."""
        is_folder = self._change.base.is_folder(was)
        is_emptied = (is_folder or is_pattern(mention.name)) and self.moved(was) is None
        if not (is_emptied and is_among_change_notes(was + "/")):
            return False
        # A folder called `news` may also hold an application.
        return not any(language_of(path) for path in self._change.paths if is_under(path, was))

    def _is_found_by_name(self, link: Mention, was: str) -> bool:
        """Hugo finds a page in any folder, when a link gives only a name that no other page has."""
        is_bare = link.form == "shortcode" and "/" not in link.name
        return is_bare and len(self._now.by_name.get(basename(was), ())) == 1

    def _is_sought_elsewhere(self, mention: Mention) -> bool:
        """Whether a file is included, and the change tells MkDocs to look in another folder."""
        if mention.form != "included":
            return False
        settings = (path for path in self._change.paths if basename(path).startswith("mkdocs"))
        sides = (self._change.base, self._change.head)
        found = ([re.findall(_BASE_PATH, s.read(p) or b"") for s in sides] for p in settings)
        return any(old != new for old, new in found)

    def _place_before(self, page: str, mention: Mention) -> str | None:
        origin = self._origins.get(page)
        # If the page itself moved, its relative links went with it.
        is_moved = mention.kind == "link" and origin and parent(origin) != parent(page)
        if is_moved and is_of_docsify(page):
            return None
        if origin and is_moved and mention.name.encode() in (self._change.base.read(origin) or b""):
            return locate(self._change.base, mention, origin)
        places = places_of(mention, page)
        if is_pattern(mention.name) or not self.removed.isdisjoint(places):
            found = locate(self._change.base, mention, page)
            return found if found in self.removed else None
        if mention.kind == "link" or mention.name.startswith(("/", "../")):
            return None
        # `api/client.go` may be short for `pkg/api/client.go`.
        tail = "/" + mention.name.removeprefix("./").rstrip("/")
        if not (has_extension(tail) or mention.name.endswith("/")):
            return None  # It may as well be a package or a repository, such as `encoding/json`.
        if mention.name.endswith("/") and re.fullmatch(USUAL_FILE, tail[1:]):
            return None  # Many folders have a `bin/`.
        is_cited = "/" in tail[1:] and mention.form == "span"
        if not (is_cited or self._pages.is_for_contributors(page)):
            return None
        may_be_aside = "/" in tail[1:] and self._pages.is_for_contributors(page)
        ending = (path for path in self.removed if path.endswith(tail))
        if not self._pages.is_for_contributors(page):
            ending = (path for path in ending if not path.startswith("."))
        return min((path for path in ending if may_be_aside or not is_aside(path)), default=None)

    def _is_this_repository(self, page: str, mention: Mention, was: str) -> bool:
        """Whether a path names a file of this repository, and not one that the reader has."""
        written = mention.name.removeprefix("./").strip("/")
        namesakes = self._now.by_name.get(basename(written), ())
        is_from_root = written == was and "/" in written and self._pages.is_for_contributors(page)
        if not is_from_root and any(f"/{path}".endswith("/" + written) for path in namesakes):
            return False
        if mention.form == "scope":
            return True
        if written.startswith("@") and written in self._now.package.names:
            return False
        if re.search(rf"{re.escape(written)}\W+is (?:auto-?)?generated", self._now.text(page)):
            return False
        whole = rf"(?<![\w.-]){re.escape(written)}"
        if "/" not in written and "." in written and any(self._now.holding([written], whole)):
            return False  # The product reads or writes a file of this name.
        lines = self._now.text(page).split("\n")
        before = lines[mention.line - 1].partition(mention.name)[0]
        if re.fullmatch(USUAL_FILE, written) and re.search(r"(?i)\byour[ `*]+$", before):
            return False
        is_in_their_project = re.search(ROOT, before) and not self._pages.is_for_contributors(page)
        if is_in_their_project or re.search(_BEFORE_OUTPUT, before):
            return False
        around = lines[max(mention.line - 12, 0) : mention.line + 12]
        if mention.form == "tree" and re.search(_STAND_IN, "\n".join(around)):
            return False
        if self._pages.is_for_contributors(page) and ("/" in written or not is_shipped(page)):
            return not (is_pattern(written) and "/" not in written)
        if is_pattern(written) or (mention.form in ("tree", "string") and not is_readme(page)):
            return False
        is_given_to_a_flag = "/" not in written and re.search(r" --[\w-]+[ =]$", before)
        if is_given_to_a_flag or re.search(_OF_THE_READER, before):
            return False
        if "/" in written and written.startswith("."):
            return is_readme(page)
        if "/" in written:
            is_told = mention.form == "example" or re.search(r"(?i)\byour\b", before)
            may_be_theirs = is_told or not is_readme(page)
            return not (may_be_theirs and re.fullmatch(_USUAL_PATH, written))
        is_of_a_tool = written == was and re.search(r"\.(?:toml|ya?ml|json|ini|cfg)$", written)
        if is_of_a_tool and not re.search(r"(?i)example|sample|default|schema", written):
            return False
        return not re.fullmatch(USUAL_FILE, written)

    def _successor(self, page: str, mention: Mention, was: str) -> Successor | None:
        new = self.moved(was)
        if new is None or not self._snapshot.exists(new):
            return None
        written, suffix = re.match(r"([^#?]*)(.*)", mention.name, re.S).groups()  # type: ignore[union-attr]
        if mention.form == "included":
            text = _included_anew(written, was, new, self._origins.get(page, page), page)
        else:
            text = _rewritten(written, was, new, page, mention.kind == "link")
        leads_to = locate(self._snapshot, mention._replace(name=text), page) if text else None
        # A path that gave only the end of the old place may give the end of the new one.
        is_short = mention.kind == "path" and "/" in text and not leads_to
        is_right = leads_to == new or (is_short and new.endswith("/" + text))
        return (
            Successor(text + suffix, mention.form != "tree")
            if text and is_right
            else Successor(new)
        )

    def _moved_glob(self, glob: Mention) -> Successor | None:
        folder = fixed_prefix(glob.name)
        new = self.moved(folder) if folder in self.removed else None
        return Successor(glob.name.replace(folder, new, 1), True) if new else None

    def moved(self, path: str) -> str | None:
        """Where a file went, or a folder whose renamed files all went to one place. A folder that
        only had a file such as `tsconfig.json` in common with a new one has not moved."""
        renames = self._change.renames
        if path in renames or self._snapshot.exists(path):
            return renames.get(path, path)
        below = {
            old[len(path) :]: new for old, new in renames.items() if old.startswith(path + "/")
        }
        places = {new.removesuffix(tail) for tail, new in below.items() if new.endswith(tail)}
        lost = sum(is_under(old, path) for old in self._change.paths)
        return places.pop() if len(places) == 1 and 3 * len(below) >= lost else None


def _served_as(path: str) -> str:
    """A path without the parts that sites leave out of addresses, such as `1.` in `1.guide`."""
    bare = re.sub(
        r"(?<=/)(?:\d+[._-]|(?:\(.*?\)|\.\w+|src|content|public|static|pages)/)", "", path
    )
    return re.sub(r"(?:/_?index|/README)?\.mdx?$", "", bare)


def _included_anew(written: str, was: str, new: str, origin: str, page: str) -> str:
    """An included file's new place, from the same folder as the old one. If that was the page's
    own, it went with the page from its `origin`."""
    starts = (folder for folder, place in included_places(written, origin) if place == was)
    start = next(starts, parent(origin))
    text = posixpath.relpath(new, (parent(page) if start == parent(origin) else start) or ".")
    opening = re.match(r"(?:@(?:site)?|\.)?/", written)
    return opening[0] + text if opening and not (opening[0] == "./" and text[0] == ".") else text


def _rewritten(written: str, was: str, new: str, page: str, is_link: bool) -> str:
    """A path's new place, written in the style of the old one."""
    if site := re.match(r"@(?:site)?(?=/)", written):  # It starts at the root of the site.
        return site[0] + _rewritten(written[site.end() :], was, new, page, is_link)
    bare = written.removeprefix("./").rstrip("/")
    if is_link and "." not in basename(bare) and "." in basename(was):
        was, new = was.rpartition(".")[0], new.rpartition(".")[0]
    elif is_link and bare.endswith(".html"):  # The site serves a page under that ending.
        was, new = (path.rpartition(".")[0] + ".html" for path in (was, new))
    if (is_link and not bare.startswith("/")) or bare.startswith("../"):
        text = posixpath.relpath(new, parent(page) or ".")
    else:
        root = was.removesuffix(bare.lstrip("/"))
        text = "/" * bare.startswith("/") + new.removeprefix(root)
    keeps_dot = written.startswith("./") and not text.startswith("../")
    return "./" * keeps_dot + text + "/" * written.endswith("/")
