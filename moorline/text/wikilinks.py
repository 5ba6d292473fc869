"""`[[Name]]` links, which OKF does not have and many wikis do."""

import re
from collections.abc import Iterable

from moorline.core.paths import basename, parent
from moorline.text.links import Link, Replacement, markdown_link, relative_link


def slug(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def name_key(name: str) -> str:
    """The slug by which a page is found. The signs that end a word tell C from C++ and C#."""
    if "+" in name or "#" in name:
        name = re.sub(
            r"(?<=\b\w)#(?!\w)", " sharp", re.sub(r"(?<=\w)\+\+(?!\w)", " plus plus", name)
        )
    return slug(name)


def wanted_name(link: Link) -> str:
    """The slug of the page that a wikilink asks for."""
    return name_key(re.split(r"#(?=[^\s|\\])|\\?\|", link.written)[0].strip().removesuffix(".md"))


def names_of(path: str, title: str) -> set[str]:
    """The slugs that a page answers to: its title, and each tail of its path."""
    parts = path.removesuffix(".md").split("/")
    return {name_key(title), *(name_key("/".join(parts[at:])) for at in range(len(parts)))} - {""}


class Names:
    """Finds the file that a wikilink means, among paths with their titles."""

    def __init__(self, titles: Iterable[tuple[str, str]]) -> None:
        self._paths: dict[str, list[str]] = {}
        for path, title in titles:
            for name in names_of(path, title):
                self._paths.setdefault(name, []).append(path)

    def find(self, link: Link, holder: str) -> str | None:
        """The one file that is meant. A file's name beats a title, and near beats far."""
        name = wanted_name(link)
        ranked = sorted(
            (name_key(basename(path).removesuffix(".md")) != name, -_shared(path, holder), path)
            for path in self._paths.get(name, ())
        )
        if not ranked or (len(ranked) > 1 and ranked[0][:2] == ranked[1][:2]):
            return None
        return ranked[0][2]


def as_markdown(link: Link, holder: str, path: str) -> Replacement:
    """A wikilink in the file `holder` as an ordinary link to a path."""
    name, _, label = link.written.replace("\\|", "|").partition("|")
    name, _, section = name.partition("#")
    fragment = re.sub(r"[^\w -]", "", section.strip().lower()).replace(" ", "-")
    destination = relative_link(holder, path) + (f"#{fragment}" if fragment else "")
    is_embed = link.target_start - link.start > len("[[")
    mark = "!" if is_embed and not path.endswith(".md") else ""
    return Replacement(mark + markdown_link(label or name, destination))


def _shared(path: str, other: str) -> int:
    pairs = zip(parent(path).split("/"), parent(other).split("/"), strict=False)
    return next((at for at, (a, b) in enumerate([*pairs, ("", "/")]) if a != b), 0)
