"""Whether a key that a page gives is one that a type of settings lost."""

import re

from moorline.code.languages.table import language_of
from moorline.code.names.records import Symbol
from moorline.core.paths import basename, join, parent
from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.owners import owner_parts
from moorline.mentions.callables import constructors_of, may_take
from moorline.mentions.edits import is_source
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded


def left_its_mapping(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """A key of a configuration example, whose neighbours are the other fields of its owner."""
    symbol = loss.symbol
    keys = (m for m in passage.mentions if m.kind == "key" and m.owner == mention.owner)
    neighbours = {folded(key.name) for key in keys} - {folded(mention.name)}
    had = {
        folded(s.name) for s in loss.edits.before.names(loss.path).symbols if _is_beside(s, loss)
    }
    shared = len(neighbours & had)
    is_named = _names_the_owner(mention, symbol)
    if 2 * shared < len(neighbours) or shared + 2 * is_named < 2 or loss.has_moved:
        return False
    only_gives_values = not language_of(loss.path) or symbol.owner == "defaults"
    if symbol.kind == "key" and only_gives_values and not loss.is_word_gone:
        return False  # A table of settings need not give every key that the code reads.
    is_attribute = symbol.kind == "member" and loss.path.endswith(".py")
    if is_attribute and may_take(loss, constructors_of(loss.now, symbol.owner), is_unknown=False):
        return False  # The settings are given to the class, which stores them as it likes.
    for path, twin in loss.now.symbols(symbol.name) if symbol.owner else ():
        keys_there = {folded(s.name) for s in loss.now.names(path).symbols if s.owner == twin.owner}
        fit = len(neighbours & keys_there), _names_the_owner(mention, twin)
        fits_better = bool(twin.owner) and (fit > (shared, is_named) or fit[1] > is_named)
        fits_better = fits_better or _is_one_of_a_kind(mention, twin) > _is_one_of_a_kind(
            mention, symbol
        )
        if twin.kind == symbol.kind and (fits_better or _share_keys(loss.now, symbol, twin)):
            return False  # A type with more of the neighbours, or of the same table, has it.
    names = loss.now.names(loss.path)
    tagged = {s.line for s in names.symbols if s.kind == "tag"}
    untagged = (s for s in names.symbols if s.kind == "member" and s.line not in tagged)
    implied = {(s.owner, s.name.lower()) for s in untagged}
    if loss.path.endswith(".go") and (symbol.owner, mention.name) in implied:
        return False  # Without a tag, the field's own name is its key.
    left = [s for s in names.symbols if _is_beside(s, loss)]
    if not left or loss.now.lineage(symbol.owner).is_open:
        return False
    alone = rf"[\"'`.]{re.escape(mention.name)}[\"'`,]"  # Not as in `log("maxHeat = %d")`.
    is_quoted = mention.name in names.quoted and re.search(alone, loss.now.text(loss.path))
    is_alias = is_quoted and not any(
        s.kind == "tag" and s.name == mention.name for s in names.symbols
    )
    sides = (loss.edits.sides(path) for path in loss.edits.paths)
    if any(mention.name in new.quoted - old.quoted for old, new in sides if new is not names):
        return False  # Other code now reads the key by its name.
    return not is_alias and all(folded(s.name) != folded(mention.name) for s in left)


def left_its_entry(loss: Loss, passage: Passage, key: Mention) -> bool:
    """A key of an example below a heading that is that key, once no code has such a setting."""
    name = loss.symbol.name
    if loss.symbol.kind != "tag" or passage.heading.rpartition(".")[2] != name or key.name != name:
        return False
    holders = (loss.now.names(path) for path in loss.other_spellings(name))
    is_kept = any(folded(s.name) == folded(name) and s.owner for h in holders for s in h.symbols)
    is_quoted = any(loss.now.holding([name], rf"[\"'.]{re.escape(name)}[\"']"))
    return not (is_kept or is_quoted or loss.edits.new_dependencies)


def left_its_section(loss: Loss, key: Mention) -> bool:
    """`ovens.gas.probe-url`, when Go's package `gas` no longer has a field for that key."""
    symbol, folder = loss.symbol, parent(loss.path)
    section = "".join(owner_parts(key)[-1:])
    is_cited = key.form == "span" and key.name == symbol.name and not key.is_call
    is_its_section = section and folded(section) == folded(basename(folder))
    if not (symbol.kind == "tag" and is_cited and is_its_section):
        return False
    beside = (join(folder, name) for name in loss.now.view.snapshot.listdir(folder))
    left = [s for path in filter(is_source, beside) for s in loss.now.names(path).symbols]
    types = [s for s in left if s[:2] == ("class", symbol.owner)]
    is_kept = any(s.kind in ("tag", "member") and folded(s.name) == folded(key.name) for s in left)
    return bool(types) and not (is_kept or loss.has_moved or any(s.bases for s in types))


def _share_keys(code: Codebase, one: Symbol, other: Symbol) -> bool:
    """Whether two keys are in one table: their types have one name, or one embeds the other."""
    pairs = (one.owner, other.owner), (other.owner, one.owner)
    return one.owner == other.owner or any(a in code.lineage(b).names for a, b in pairs if b)


def _names_the_owner(key: Mention, symbol: Symbol) -> bool:
    """Whether a key's table is named after a type, as `[oven]` is after `OvenConfig`."""
    owner = re.sub(r"^I(?=[A-Z][a-z])", "", symbol.owner)  # It marks an interface.
    return any(folded(owner).startswith(folded(part)) for part in owner_parts(key)[-1:])


def _is_one_of_a_kind(key: Mention, symbol: Symbol) -> bool:
    """Whether a key's table is one of several of a type, as `ovens.big` is of `Oven`."""
    return folded(symbol.owner) + "s" in map(folded, owner_parts(key)[-2:])


def _is_beside(other: Symbol, loss: Loss) -> bool:
    return bool(other.owner) and (other.kind, other.owner) == (loss.symbol.kind, loss.symbol.owner)
