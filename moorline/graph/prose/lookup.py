"""Which passages mention a file or a definition."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from moorline.code.names.records import Symbol
from moorline.core.paths import basename, file_stem
from moorline.graph.prose.codebase import Codebase, module_words
from moorline.graph.prose.owners import is_of_others, owner_parts, type_written
from moorline.graph.prose.pages import Pages
from moorline.graph.prose.paths import locate
from moorline.repo.words import words_of
from moorline.store.knowledge import Knowledge
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.roles import is_prose
from moorline.text.prose.shapes import folded, is_distinctive

MOST_PASSAGES = 200
_NAMED = ("function", "class", "variable", "method", "member", "flag", "command", "script")


class Mentioning(NamedTuple):
    """A passage, and those of its mentions that were asked about."""

    passage: Passage
    mentions: tuple[Mention, ...]

    @property
    def names(self) -> list[str]:
        """What it mentions, each once."""
        return list(dict.fromkeys(mention.name for mention in self.mentions))

    def as_json(self) -> dict[str, Any]:
        """The passage as `context` and `ripple` give it."""
        place = {key: getattr(self.passage, key) for key in ("path", "start", "end", "heading")}
        return place | {"names": self.names, "lines": sorted({m.line for m in self.mentions})}


def mentioning(
    knowledge: Knowledge, path: str, name: str = "", lines: tuple[int, int] | None = None
) -> list[Mentioning]:
    """The passages that name a file or what it defines, by page and line.

    With `name` (`send`, or `Client.send`) or `lines`, only those that name that definition.
    History, such as a changelog, is left out, and so is all past `MOST_PASSAGES`.
    """
    pages, code = Pages(knowledge), Codebase(knowledge)
    if not pages.may_hold([*words_of(code.text(path)), file_stem(path) or basename(path)]):
        return []
    if name and not _is_written(pages, name.rpartition(".")[2], path):
        return []  # This spares parsing the file.
    wanted: dict[str, list[Symbol]] = {}
    for symbol in mentionable(code, path, name, lines):
        wanted.setdefault(symbol.name, []).append(symbol)
    is_whole = not (name or lines)
    phrases = [_phrase(symbol, path) for symbols in wanted.values() for symbol in symbols]
    found: dict[Passage, list[Mention]] = {}
    phrases += [file_stem(path) or basename(path)] * is_whole
    for page in pages.holding_near(phrases, path):
        if len(found) >= MOST_PASSAGES:
            break
        for passage, mention in pages.claims(page) if page != path else ():
            if mention.kind in ("path", "link"):
                is_meant = is_whole and _leads_to(code, page, mention, path)
            else:
                symbols = wanted.get(mention.name, ())
                is_meant = any(means(code, passage, mention, s, path) for s in symbols)
            if is_meant:
                found.setdefault(passage, []).append(mention)
    listed = [Mentioning(passage, tuple(mentions)) for passage, mentions in found.items()]
    return listed[:MOST_PASSAGES]


def mentioning_any(knowledge: Knowledge, places: Iterable[tuple[str, str]]) -> list[Mentioning]:
    """The same for several files, each with the name of a definition or with ""."""
    found: dict[Passage, tuple[Mention, ...]] = {}
    for path, name in sorted(set(places)):
        for passage, mentions in mentioning(knowledge, path, name):
            found[passage] = tuple(dict.fromkeys((*found.get(passage, ()), *mentions)))
    ordered = sorted(found.items(), key=lambda item: (item[0].path, item[0].start))
    return list(map(Mentioning._make, ordered[:MOST_PASSAGES]))


def mentionable(
    code: Codebase, path: str, name: str, lines: tuple[int, int] | None
) -> Iterator[Symbol]:
    """What prose can name in a file: everything, or only one definition or some lines."""
    for symbol in code.names(path).symbols:
        is_setting = symbol.kind == "literal" and symbol.is_public and symbol.name.isupper()
        if not (symbol.kind in _NAMED or is_setting) or symbol.name.startswith("__"):
            continue
        if name and not f".{symbol.full_name}".endswith("." + name):
            continue
        if not lines or (symbol.line <= lines[1] and lines[0] <= max(symbol.end, symbol.line)):
            yield symbol


def _is_written(pages: Pages, word: str, path: str) -> bool:
    """Whether a page may mention a word. A knowledge file often has it only in an anchor."""
    holders = pages.holding_near([word], path)
    if any(map(is_prose, holders)):
        return True
    return any(mention.name == word for page in holders for _, mention in pages.claims(page))


def _phrase(symbol: Symbol, path: str) -> str:
    """Words that a page must have. An ordinary word counts only beside its owner."""
    is_plain = symbol.kind in ("method", "member") and not is_distinctive(symbol.name)
    return f"{symbol.name} {symbol.owner.rpartition('.')[2]}" if is_plain else symbol.name


def _leads_to(code: Codebase, page: str, mention: Mention, path: str) -> bool:
    place = locate(code.view.snapshot, mention, page) if "*" not in mention.name else None
    if place or mention.kind == "link":
        return place == path
    ends_so = [
        p
        for p in code.by_name.get(basename(mention.name), ())
        if f"/{p}".endswith("/" + mention.name)
    ]
    return ends_so == [path]


def means(code: Codebase, passage: Passage, mention: Mention, symbol: Symbol, path: str) -> bool:
    """Whether a mention with a symbol's name is about that symbol of the file at `path`."""
    if symbol.kind in ("flag", "command"):
        program = code.as_run(mention.owner)[0]
        return mention.kind == symbol.kind and (not program or code.is_own_program(program))
    if symbol.kind == "script":
        return mention.kind == "script" and mention.owner == symbol.owner
    if mention.kind not in ("name", "key", "argument"):
        return False
    parts = owner_parts(mention)
    if symbol.owner:
        written = type_written(passage, mention)
        is_meant = folded(written) == folded(symbol.owner.rpartition(".")[2]) or (
            is_distinctive(symbol.name) and not written[:1].isupper() and mention.kind != "argument"
        )
    elif parts or mention.owner:
        is_meant = (
            mention.kind == "name" and bool(parts) and folded(parts[-1]) in module_words(path)
        )
    else:
        is_cited = mention.form == "span" and (mention.is_call or mention.name[0].isupper())
        is_meant = is_distinctive(symbol.name) or is_cited or bool(mention.origin)
    return is_meant and not is_of_others(code, mention)
