"""Names that code makes at run time: in another style, or from a prefix and the rest."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import filterfalse
from typing import Protocol

from moorline.code.names.manifests import PACKAGE_FILES
from moorline.code.names.records import Symbol
from moorline.core.paths import basename
from moorline.graph.prose.codebase import Codebase, is_aside
from moorline.mentions.edits import Edits
from moorline.text.prose.shapes import folded, in_pascal_case, words_in

_SOURCES_OF_KEYS = ("member", "tag", "key", "flag", "literal", "parameter")
"""The symbols from which a library makes a key or a variable in another style."""
_READ_BY_PREFIX = (
    *("AutomaticEnv", "SetEnvPrefix", "WithEnvVarPrefix", "DefaultEnvars", "BaseSettings"),
    *("env_prefix", "envvar_prefix", "auto_envvar_prefix", "with_prefix", "prefixed"),
)
_BY_PREFIX = "|".join([*_READ_BY_PREFIX, r"envconfig\.|env\.Provider|\.env\([\"'A-Z]"])
_AFTER_ANY_PREFIX = r"(?:\}|%s|\+ [\"'])(_[A-Z][A-Z_]+)[\"'`]"
_OWN_NAME = r"CARGO_(?:PKG|CRATE|BIN)_NAME|\bcrate_name!|\b__package__\b|(?i:\bapp_?name\b)"
"""What makes the project's name the prefix."""


class _Loss(Protocol):
    """What is asked here of a `survival.Loss`, which in turn asks whether its name is derived."""

    edits: Edits
    path: str
    symbol: Symbol
    now: Codebase

    @property
    def has_moved(self) -> bool: ...

    @property
    def is_renamed(self) -> bool: ...

    def other_spellings(self, name: str) -> Iterator[str]: ...


@lru_cache(1 << 14)
def spellings(name: str) -> list[str]:
    """A name in each style that a library may derive it from: `dry-run`, `dry_run`, `DryRun`."""
    words = words_in(name)
    pascal = in_pascal_case(name)
    snake = "_".join(words)
    styles = (name, "-".join(words), snake, snake.upper(), pascal, pascal[:1].lower() + pascal[1:])
    return list(dict.fromkeys(filter(None, styles)))


def joining(prefix: str) -> str:
    """A pattern for code that makes the names of variables from a prefix."""
    return rf"[\"'`]{re.escape(prefix)}_[\"'`%{{$]|{_given_to_a_library(prefix)}"


def _given_to_a_library(prefix: str) -> str:
    prefix = re.escape(prefix)  # A key of an object may be any string.
    # A logger takes a prefix too, so one in lower case must stand near the word "env".
    in_any_case = rf"(?i:env.{{0,30}}(?:prefix|process)\W+{prefix})"
    return rf"(?:{in_any_case}|(?i:prefix)\W+{prefix})_?[\"']"


def makes_variables(code: Codebase) -> bool:
    """Whether the code has a library read a variable for each of its settings."""
    return any(code.holding(["env", "envconfig", *_READ_BY_PREFIX], _BY_PREFIX))


def lines_spelling(code: Codebase, path: str, word: str) -> Iterator[int]:
    """The lines of a file from which a library could make a flag of some name."""
    symbols = (s for s in code.names(path).symbols if s.kind in _SOURCES_OF_KEYS)
    yield from (s.line for s in symbols if folded(s.name) == folded(word))
    lines = code.text(path).split("\n") if word in code.names(path).quoted else []
    yield from (n for n, text in enumerate(lines, 1) if f'"{word}"' in text.replace("'", '"'))


def is_derived(loss: _Loss) -> bool:
    """Whether a string is now made at run time: from a field, or from a prefix and the rest."""
    whole = folded(loss.symbol.name)
    left = loss.now.names(loss.path).symbols
    fields = {s.line for s in left if s.kind == "member" and folded(s.name) == whole}
    if fields and fields <= {s.line for s in left if s.kind == "tag"}:
        return False  # The field stays, and its tag gives it another key.
    if _is_put_in_capitals(loss) or _is_given_any_prefix(loss) or _has_its_prefix_apart(loss):
        return True
    has_prefix = loss.symbol.name.isupper() or "." in loss.symbol.name
    tails = {"".join(words_in(loss.symbol.name)[at:]) for at in (1, 2) if has_prefix} - {""}
    for _, new in loss.edits.gained:
        if loss.symbol.name.isupper() and not new.name.isupper():
            continue  # A variable is made from a field only with a prefix, as is tried below.
        if new.kind in ("literal", "member", "tag", "key", "flag") and folded(new.name) in tails:
            return True
        if new.kind in ("literal", "tag") and folded(new.name) == whole and not loss.has_moved:
            return False  # It was renamed to another style.
    if loss.is_renamed:
        return False
    if _is_made_with_a_prefix(loss):
        return True
    paths = loss.other_spellings(loss.symbol.name)
    is_new = loss.now is loss.edits.after
    if loss.symbol.name.isupper() and is_new and not makes_variables(loss.now):
        # Code that the change left alone cannot have begun to read the variable.
        paths = (path for path in paths if path in loss.edits.paths)
    files = (loss.now.names(path) for path in paths if basename(path) not in PACKAGE_FILES)
    return any(
        not names.symbols
        or any(s.kind in _SOURCES_OF_KEYS and folded(s.name) == whole for s in names.symbols)
        for names in files
    )


def _has_its_prefix_apart(loss: _Loss) -> bool:
    """Whether `"kiln_loads"` became `"loads"`, with `"kiln"` or `"kiln_"` in the same file."""
    prefix, _, rest = map(re.escape, loss.symbol.name.partition("_"))
    is_cut = rest and re.search(rf"[\"']{rest}[\"']", loss.edits.differing_text(loss.path)[1])
    joined = rf"[\"'`]{prefix}(?:_?[\"'`]|_[%{{$])"
    is_joined = is_cut and re.search(joined, loss.now.text(loss.path))
    return bool(is_joined) and loss.now.is_named_after_it(loss.symbol.name)


def _is_put_in_capitals(loss: _Loss) -> bool:
    """Whether the file now has a variable's name in lower case, and a call of `upper`."""
    if not loss.symbol.name.isupper():
        return False
    removed, added = loss.edits.differing_text(loss.path)
    is_lowered = loss.symbol.name.lower() in added
    return is_lowered and added.lower().count("upper") > removed.lower().count("upper")


def _is_given_any_prefix(loss: _Loss) -> bool:
    """Whether the change wrote `"{client}_API_KEY"`, which makes `LOCAL_API_KEY` too."""
    if not loss.symbol.name.isupper():
        return False
    texts = list(map(loss.edits.differing_text, filterfalse(is_aside, loss.edits.paths)))
    if loss.now.is_named_after_it(loss.symbol.name):
        texts = [pair for pair in texts if re.search(_OWN_NAME, pair[1])]
    sides = ([set(re.findall(_AFTER_ANY_PREFIX, text)) for text in pair] for pair in texts)
    return any(loss.symbol.name.endswith(tuple(new - old)) for old, new in sides)


def _is_made_with_a_prefix(loss: _Loss) -> bool:
    """Whether `KILN_DOOR` is now put together from `KILN_` and a setting called `door`."""
    name = loss.symbol.name
    cuts = [at for at, letter in enumerate(name) if letter == "_"][:2]
    return any(_is_joined(loss, name[:at], name[at + 1 :]) for at in cuts)


def _is_joined(loss: _Loss, prefix: str, rest: str) -> bool:
    if not (rest and prefix.isupper()):
        return False
    by_library, pattern = _given_to_a_library(prefix), joining(prefix)
    holders = list(loss.now.holding([prefix, prefix + "_"], pattern))
    spelling = loss.other_spellings(rest) if holders else ()
    # Any code has a word such as `span`. It takes a field or a key to make a setting of it.
    if not any("_" in rest or any(lines_spelling(loss.now, path, rest)) for path in spelling):
        return False
    edits = loss.edits
    if loss.now is not edits.after or any(
        re.search(by_library, loss.now.text(path))
        or not re.search(pattern, edits.before.text(path))
        for path in holders
    ):
        return True
    if "_" in rest and any(loss.now.holding([rest], rf"[\"']{re.escape(rest)}[\"']: ")):
        return True  # It is a key among the settings, and only a remark spelled it out.
    # The prefix was there all along, so the change must have handed the rest to it.
    quoted = re.compile(rf"[\"'`](?:{'|'.join(map(re.escape, spellings(rest)))})[\"'`]")
    texts = map(edits.differing_text, filterfalse(is_aside, edits.paths))
    return any(len(quoted.findall(new)) > len(quoted.findall(old)) for old, new in texts)
