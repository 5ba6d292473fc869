"""Links that take their target or their words from another page, as Sphinx's `:ref:` does.

A page is rewritten on its own, so that the result can be cached. Such a link is left open then, and
is completed once every page has been read.
"""

import re
from collections.abc import Mapping

from moorline.graph.prose.paths import locate
from moorline.repo.snapshot import Snapshot
from moorline.text.links import relative_link
from moorline.text.markdown import heading_ids, shown_text
from moorline.text.prose.records import Mention

DOTTED_NAME = r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*"
INCLUDED = re.compile(r"(?m)^( *)See \[(\S+)\]\(<\2>\)\.$")
_OPEN = re.compile(r"\[([^\[\]]*)\]\(<label:([^<>]*)>\)|(?<!!)\[\]\(<([^<>]+)>\)")
_PLACE = re.compile(r'(?m)^ *<a id="([^"]+)"></a>$(?=(?:\s*<a id=.*)*\s*#+ (.*)|)|^#+ (.*)')


def included(path: str, is_whole: bool = True) -> str:
    """The line that stands for a file which a page takes in. `INCLUDED` finds only a whole one."""
    return f"See {'' if is_whole else 'a part of '}[{path}](<{path}>)."


def anchor(label: str) -> str:
    """The place that a label marks."""
    return f'<a id="{label_id(label)}"></a>'


def label_link(words: str, label: str) -> str:
    """An open link to a label. Without words, it will get the title of what the label marks."""
    return f"[{words}](<label:{label}>)"


def naming(words: str, name: str) -> str:
    """Words that stand for some code. `Mentions` links them, if it finds that name."""
    return f'<span title="{name}">{words}</span>' if re.fullmatch(DOTTED_NAME, name) else words


def without_naming(text: str) -> str:
    """A text with only the words of each `naming`."""
    return re.sub(r'<span title="[^"]*">(.*?)</span>', r"\1", text)


def with_bare_words(title: str) -> str:
    """A title with words for its open links. Other pages need it before any link is completed."""
    return _OPEN.sub(lambda found: found[1] or found[2] or found[3], title)


def labels_in(text: str) -> list[str]:
    """The id of each `anchor` in a text."""
    return re.findall(r'(?m)^ *<a id="([^"]+)"></a>$', text)


def label_id(label: str) -> str:
    """A label as the id of the place that it marks."""
    return re.sub(r"[^a-z0-9_.-]", "-", label.lower())


class References:
    """The labels and titles of some pages, which are given by path with their title and text."""

    def __init__(self, snapshot: Snapshot, pages: Mapping[str, tuple[str, str]]) -> None:
        self._snapshot = snapshot
        self._titles = {path: title for path, (title, _) in pages.items()}
        self._places: dict[str, tuple[str, str, str]] = {}
        has_open_links = any("(<label:" in text for _, text in pages.values())
        for path, (title, text) in pages.items() if has_open_links else ():
            for label, below, heading in _PLACE.findall(text):
                if label:
                    self._places[label] = path, label, below or title
                else:  # With `autosectionlabel`, every heading is a label too.
                    words = shown_text(heading)
                    self._places.setdefault(
                        label_id(words), (path, heading_ids([words])[0], heading)
                    )

    def completed(self, text: str, page: str) -> str:
        """A page's text with its open links completed. An unknown label is left as its words."""

        def complete(found: re.Match[str]) -> str:
            words, label, target = found.groups()
            if target:
                path = locate(self._snapshot, Mention("link", target, 0), page)
                return f"[{self._titles.get(path or '') or target}](<{target}>)"
            place = self._places.get(label_id(label)) or self._places.get(
                label_id(label.rpartition(":")[2])
            )
            if place is None:
                return naming(words, label) if words and "." in label else words or label
            path, fragment, title = place
            return f"[{words or title}](<{relative_link(page, path)}#{fragment}>)"

        return _OPEN.sub(complete, text) if "](<" in text else text
