"""The symbols that an entry names, in lists and in prose."""

import re
from collections.abc import Iterable, Iterator

from moorline.core.model import SIGILS, Edge
from moorline.text.values import YamlMap, as_text

LEGACY_SIGILS = "@%"
AFTER_THE_SIGIL = r"(?<![\w/&#$^!~\\].)[^\W\d_](?:[\w-]*\w)?"
# The sigil comes before the look at what precedes it, which lets `re` skip quickly to each one.
SYMBOL_IN_PROSE = re.compile(f"[#$^!~]{AFTER_THE_SIGIL}")
_NEVER_SYMBOLS = re.compile(r"\$(?:[A-Z][A-Z0-9_]*|lib|ref|schema)|#(?=.*\d|fff)[0-9a-fA-F]{3,8}")


def symbol_id(written: str, sigil: str = "#") -> str:
    """Normalise an id to exactly one sigil, using `sigil` if it was written without one."""
    written = written.strip()
    name = written.lstrip("".join(SIGILS) + LEGACY_SIGILS)
    own = written[: len(written) - len(name)][-1:]
    return ("#" if own in LEGACY_SIGILS else own) + name if own else sigil + name


def is_symbol(text: str) -> bool:
    """Whether text is one id with its sigil, and nothing else."""
    return bool(re.fullmatch(r"[#$^!~@%]+[^\W_][\w./-]*", text))


def listed_edges(
    fields: YamlMap, key: str, sigil: str = "#", relation: str = "references"
) -> Iterator[Edge]:
    """An edge for each id listed under `key`. An id written without a sigil gets `sigil`."""
    for item, line in fields.each(key):
        for name in (part.strip() for part in as_text(item).split(",")):
            if is_symbol(name) or re.fullmatch(r"[^\W_][\w-]*", name):
                yield Edge(symbol_id(name, sigil), relation, 0.5, "listed", line)
            elif re.fullmatch(r"[a-z]+:\S+", name):
                yield Edge(name, relation, 0.5, "listed", line)
            else:
                yield from prose_edges(name, line)


def prose_edges(text: str, line: int) -> Iterator[Edge]:
    """An edge for each word that looks like a symbol. It counts only if that symbol exists."""
    at = 0
    for found in SYMBOL_IN_PROSE.finditer(text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        if not _NEVER_SYMBOLS.fullmatch(found[0]):
            yield Edge(found[0], "references", 0.5, "prose", line)


def distinct_edges(source: str, edges: Iterable[Edge]) -> tuple[Edge, ...]:
    """Drop repeated edges, edges to `source` itself, and prose mentions of a declared target."""
    ordered = sorted(edges, key=lambda edge: edge.origin == "prose")
    kept: dict[tuple[str, str], Edge] = {}
    targets = {source}
    for edge in ordered:
        if edge.target != source and not (edge.origin == "prose" and edge.target in targets):
            kept.setdefault((edge.target, edge.relation), edge)
            targets.add(edge.target)
    return tuple(kept.values())
