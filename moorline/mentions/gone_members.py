"""Whether a page writes a lost member or parameter as part of the owner that lost it.

The word may live on elsewhere, so the page itself must tie it to that owner.
"""

import re
from collections.abc import Iterator

from moorline.code.languages.table import language_of, row_of
from moorline.code.names.records import Symbol
from moorline.core.paths import basename, file_stem, join, parent
from moorline.graph.prose.codebase import Codebase
from moorline.graph.prose.owners import name_in, owner_parts, subject_of, type_written
from moorline.mentions.edits import is_source
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, words_in

CONSTRUCTORS = ("__init__", "__new__", "constructor", "initialize", "new")
WITHOUT_KEYWORDS = ("go", "rust", "java", "c")
"""Languages in which a caller never writes the name of a parameter."""

_GROUPING = (
    r"(?i)(?:(?:instance|static|class|public) )?"
    r"(?:methods|properties|attributes|fields|members|variants|parameters|arguments)"
)
_CALLED = {
    "parameter": r"(?i)\b(?:param|argument|keyword|option|pass|takes|accepts)",
    "member": r"(?i)\b(?:method|attribute|propert|field|member)",
}
_SETTERS = ("setattr", "__slots__", "__dict__", "defineProperty", "namedtuple", "prototype")


def owner_name(loss: Loss) -> str:
    """The name by which prose knows a symbol's owner. A constructor goes by its class."""
    parts = loss.symbol.owner.split(".")
    return parts[-2] if len(parts) > 1 and parts[-1] in CONSTRUCTORS else parts[-1]


def left_its_type(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """`Response.next`, `response.next()`, or `Config(retries=3)` for a field."""
    owner, called = owner_name(loss), type_written(passage, mention)
    taken = _parameter_types(loss.now, mention, called) if _is_option(loss, mention) else ()
    if any(loss.symbol.name in loss.now.lineage(name).members for name in taken):
        return False  # The function takes another type too, or the old one under a new name.
    for written in _types_written(loss, passage, mention):
        lineage = loss.now.lineage(written)
        if owner not in lineage.names or _has_an_exported_twin(loss):
            continue
        if loss.symbol.name in lineage.members:
            return written == owner and _is_only_a_namesakes(loss, passage, mention)
        if _is_in_a_macro(loss):
            return False
        is_keyword = mention.kind == "argument" or not (mention.owner or mention.is_call)
        if is_keyword and _takes(loss, _constructors(loss.now, written), is_unknown=False):
            return False
        return loss.cannot_be_caught or not (lineage.is_open or _is_set_dynamically(loss, written))
    return False


def _has_an_exported_twin(loss: Loss) -> bool:
    """Whether Go's private type `client` lost a member that the public `Client` has."""
    owner = owner_name(loss)
    twin = loss.now.lineage(owner[0].upper() + owner[1:]) if owner[:1].islower() else None
    return bool(twin and loss.symbol.name in twin.members)


def left_its_qualifier(loss: Loss, mention: Mention) -> bool:
    """`retry.limit`, when the type `RetryOptions` lost that member, and the code and its tests
    wrote it just so until this change. Any other qualifier, such as the `t` of a test runner,
    counts if they now write it before the member's new name."""
    qualifier, name = "".join(owner_parts(mention)[-1:]), loss.symbol.name
    is_member = mention.kind == "name" and not mention.owner.endswith(")")
    if not (is_member and qualifier) or loss.has_moved:
        return False
    heir = loss.successor and loss.successor.name
    if qualifier not in words_in(owner_name(loss)) and not (
        heir and _is_newly_written(loss, qualifier, heir)
    ):
        return False
    namesakes = [symbol for _, symbol in loss.now.symbols(name)]
    if any(qualifier in words_in(s.owner) for s in namesakes):
        return False
    if any(not s.owner for s in namesakes) and loss.now.has_module(qualifier):
        return False
    lineage = loss.now.lineage(owner_name(loss))
    if name in lineage.members or lineage.foreign_bases:
        return False
    return _writes(loss.edits.before, qualifier, name) and not _writes(loss.now, qualifier, name)


def _is_newly_written(loss: Loss, qualifier: str, name: str) -> bool:
    return _writes(loss.now, qualifier, name) and not _writes(loss.edits.before, qualifier, name)


def _writes(code: Codebase, qualifier: str, name: str) -> bool:
    """Whether the product or its tests have one word directly before another."""
    written = rf"\b{re.escape(qualifier)}\??\.{re.escape(name)}\b"
    return any(any(code.holding([f"{qualifier} {name}"], written, a)) for a in (False, True))


def _is_only_a_namesakes(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """Whether a page means `fan.Config`, and only a `Config` of another package has the member.

    It says so by a qualifier, or by being named after the package whose fields it lists.
    """
    owner, home = owner_name(loss), _package_of(loss.path)
    packages = set(map(_package_of, loss.now.lineage(owner).paths))
    subject = [file_stem(passage.path)] if mention.is_term else []
    named = set(map(folded, owner_parts(mention)[-2:-1] or subject))
    if loss.has_moved:
        return False  # Rust and C# may give one type its members in several files.
    if [package for package in packages if folded(basename(package)) in named] != [home]:
        return False
    beside = (join(parent(loss.path), n) for n in loss.now.view.snapshot.listdir(parent(loss.path)))
    files = [loss.now.names(p) for p in beside if _package_of(p) == home and is_source(p)]
    symbols = [symbol for names in files for symbol in names.symbols]
    types = [s for s in symbols if s.kind == "class" and s.name == owner]
    if not types or any(s.bases or s.is_open for s in types):
        return False
    return not any(loss.symbol.name in names.words for names in files)


def _package_of(path: str) -> str:
    """In Go, a folder is one package. Elsewhere, a file is one module."""
    is_folder = path.endswith(".go") or file_stem(path) in ("__init__", "mod", "index")
    return parent(path) if is_folder else path.rpartition(".")[0]


def _is_in_a_macro(loss: Loss) -> bool:
    """Whether Rust code has a function of this name where no parser looks for definitions."""
    name, now = loss.symbol.name, loss.now
    paths = now.holding([name], rf"fn {re.escape(name)}\b") if loss.path.endswith(".rs") else ()
    found = (now.names(path) for path in paths)
    return any(
        name in names.words and all(s.name != name for s in names.symbols) for names in found
    )


def _types_written(loss: Loss, passage: Passage, mention: Mention) -> Iterator[str]:
    """The types that a page may be giving a member to."""
    owner = owner_name(loss)
    written = type_written(passage, mention) or _subject(loss, passage, mention, "member")
    # A variable that is named after a type may hold a subclass, which has the member.
    is_named_after = written.islower() and folded(written) == folded(owner)
    # JavaScript passes an object of options, whose keys are not the fields of a class.
    is_key = mention.kind == "argument" and row_of(loss.path).family == "javascript"
    if is_named_after and mention.kind == "argument":  # It is a function, which may make one.
        is_taken = _takes(loss, _named(loss.now, written), is_unknown=False)
        is_named_after = not (is_taken or (is_key and not _is_only_a_type(loss, owner)))
    yield from [owner] if is_named_after and not _is_in_a_subclass(loss, owner) else ()
    is_a_variable = written.islower() and mention.kind == "name" and not is_named_after
    yield from [written.title().replace("_", "")] if is_a_variable and loss.is_renamed else ()
    is_key = is_key and bool(mention.owner) and not _is_only_a_type(loss, written)
    yield from [written] if written[:1].isupper() and not is_key else ()
    if written and _is_option(loss, mention):
        yield from _parameter_types(loss.edits.before, mention, written)
    elif mention.owner.endswith("()") and written:
        makers = [function for _, function in _named(loss.edits.before, written)]
        meant = [f for f in makers if f.owner in owner_parts(mention)[-2:-1]] or makers
        made = {f.owner if f.bases == ("Self",) else "".join(f.bases) for f in meant}
        yield from made if len(made) == 1 else ()


def _is_only_a_type(loss: Loss, name: str) -> bool:
    """Whether a name of TypeScript's describes an object, and is nothing that could be called."""
    code, word = loss.edits.before, re.escape(name)
    is_type = name and re.search(rf"\b(?:interface|type) {word}\b", code.text(loss.path))
    return bool(is_type) and not any(code.holding([name], rf"\b(?:class|function|const) {word}\b"))


def _is_option(loss: Loss, mention: Mention) -> bool:
    """Whether a mention may be a key in an object of options, which belongs to that one's type."""
    return mention.kind == "argument" and language_of(loss.path) != "python"


def _parameter_types(code: Codebase, key: Mention, name: str) -> Iterator[str]:
    """The types that a function or a class of some name takes."""
    called = (_named(code, name) or _constructors(code, name)) if name else []
    fitting = [(p, f) for p, f in called if folded(key.owner).endswith(folded(f.full_name))]
    is_ambiguous = len({function.owner for _, function in called}) > 1
    for path, function in fitting if is_ambiguous else called:
        symbols = code.names(path).symbols
        given = (s for s in symbols if s.owner == function.full_name and s.kind == "parameter")
        yield from (base for parameter in given for base in parameter.bases)


def _is_in_a_subclass(loss: Loss, owner: str) -> bool:
    name = loss.symbol.name
    others = (
        s for p in loss.now.files_with([f"{name} {owner}"]) for s in loss.now.names(p).symbols
    )
    heirs = {s.owner for s in (*others, *(new for _, new in loss.edits.gained)) if s.name == name}
    return any(owner in loss.now.lineage(heir).bases for heir in heirs if heir)


def _subject(loss: Loss, passage: Passage, mention: Mention, kind: str) -> str:
    """Whose member or parameter a bare word is: by the heading above it, or by its sentence."""
    if mention.kind != "name" or mention.owner.strip(".") or mention.form not in ("span", "cell"):
        return ""
    if mention.is_term:
        is_heading = mention.line == passage.start
        above = [*passage.trail, *([] if is_heading else [passage.heading])]
        nearest = next((h for h in reversed(above) if not re.fullmatch(_GROUPING, h)), "")
        is_marked = mention.is_call or mention.owner or nearest != "".join(above[-1:])
        return name_in(nearest) if is_marked or not is_heading else ""
    line = passage.text.split("\n")[mention.line - passage.start]
    beside = {m.name for m in passage.mentions if m.line == mention.line} - {mention.name}
    is_said = beside == {owner_name(loss)} and re.search(_CALLED[kind], line)
    return owner_name(loss) if is_said else ""


def _is_set_dynamically(loss: Loss, owner: str) -> bool:
    name = loss.symbol.name
    for path in loss.now.lineage(owner).paths:
        names = loss.now.names(path)
        # A string that stood beside the method all along is not what now makes it.
        is_old = loss.symbol.kind == "method" and name in loss.edits.before.names(path).quoted
        if name in names.quoted and not (is_old or names.words.isdisjoint(_SETTERS)):
            return True
    return loss.has_moved and language_of(loss.path) != "python" and not loss.symbol.is_public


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
    if is_attribute and _takes(loss, _constructors(loss.now, symbol.owner), is_unknown=False):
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
    is_alias = mention.name in names.quoted and not any(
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


def left_its_function(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """`Limits(max_keepalive=5)`, or a signature or a list of parameters under its heading."""
    function = loss.symbol.owner.split(".")
    is_keyword = mention.kind == "argument" and bool(mention.owner)
    if is_keyword:
        called = owner_parts(mention)
        if called[-1:] == function[-1:] and called[-1] in CONSTRUCTORS:
            called = [subject_of(passage)]
    else:
        is_bare = not (mention.owner or mention.is_call)
        called = [_subject(loss, passage, mention, "parameter")] if is_bare else []
    if called[-1:] != [owner_name(loss)] or language_of(loss.path) in WITHOUT_KEYWORDS:
        return False
    if _went_with_its_function(loss):
        return False
    if function[-1] in CONSTRUCTORS:
        lineage = loss.now.lineage(called[-1])
        is_unknown = not lineage.names or (lineage.is_open and not loss.cannot_be_caught)
        is_field = loss.symbol.name in lineage.members
        if is_field and not is_keyword:
            return False
        return not _takes(loss, _constructors(loss.now, called[-1]), is_unknown or is_field)
    if len(function) > 1 and len(called) < 2 and is_keyword and not mention.is_term:
        return False  # A method is not called without an object.
    heirs = loss.now.lineage(called[-2]).names if len(function) > 1 and called[1:] else ()
    if heirs and function[-2] not in heirs and loss.edits.before.lineage(called[-2]).names == heirs:
        return False  # The page means the method of this name in an unrelated class.
    stand_ins = (s for s in loss.now.names(loss.path).symbols if s.full_name == loss.symbol.owner)
    if any(s.kind in ("variable", "member", "import") for s in stand_ins):
        return False  # The function's name is now an alias, whose parameters are not known.
    named = _named(loss.now, called[-1])
    meant = [(p, f) for p, f in named if folded(f.owner) == folded("".join(called[-2:-1]))]
    if not meant and len(called) > 1 and loss.now.python_files(called[-2]):
        meant = [(path, f) for path, f in named if not f.owner]
    return not _takes(loss, meant or named, is_unknown=True)


def _went_with_its_function(loss: Loss) -> bool:
    """Whether a parameter's function is gone, and the word stays. The function may have another
    name, or be wrapped in a call."""
    symbol, edits = loss.symbol, loss.edits
    is_gone = all(s.full_name != symbol.owner for s in edits.after.names(loss.path).symbols)
    is_gone = is_gone and symbol.owner.rpartition(".")[2] not in CONSTRUCTORS
    return is_gone and not loss.is_word_gone


def _named(code: Codebase, name: str) -> list[tuple[str, Symbol]]:
    """The functions and methods with a name, and their files."""
    word = re.escape(name)
    paths = code.holding([name], rf"\b(?:def|fu?n\w*\*?|\)) {word}\b|\b{word} *[=(<].*[{{(}}]\n")
    found = ((path, s) for path in paths for s in code.names(path).symbols if s.name == name)
    return [(path, s) for path, s in found if s.kind in ("function", "method")]


def _constructors(code: Codebase, owner: str) -> list[tuple[str, Symbol]]:
    """A class's own constructors, or else those that it inherits."""
    lineage = code.lineage(owner)
    found = ((path, s) for path in sorted(lineage.paths) for s in code.names(path).symbols)
    inherited = [(p, s) for p, s in found if s.name in CONSTRUCTORS and s.owner in lineage.names]
    return [(path, s) for path, s in inherited if s.owner == owner] or inherited


def _takes(loss: Loss, functions: list[tuple[str, Symbol]], is_unknown: bool) -> bool:
    """Whether one of some functions may take the lost keyword. `is_unknown` answers for none."""
    name = loss.symbol.name
    for path, function in functions:
        symbols = loss.now.names(path).symbols
        given = [s for s in symbols if s.kind == "parameter" and s.owner == function.full_name]
        if any(s.name == name for s in given) or (function.is_open and not loss.cannot_be_caught):
            return True
        above = loss.now.text(path).split("\n")[max(function.line - 4, 0) : function.line - 1]
        if any(re.match(rf"\s*@.*(?<![^\W_]){re.escape(name)}(?![^\W_])", line) for line in above):
            return True  # A decorator takes the old keyword.
        if loss.symbol.kind == "parameter" and language_of(path) != "python":
            # JavaScript may now read the keyword from an object of options.
            head = loss.now.text(path).split("\n", function.line - 1)[-1].partition(")")[0]
            if "..." in head and loss.path.endswith(".d.ts"):
                return True  # Only the types ever had a name for the argument.
            if not loss.is_word_gone and ("..." in head or not re.search(r"[(,]\s*\{", head)):
                return True
    return is_unknown and not functions
