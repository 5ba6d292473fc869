"""Whether a page writes a lost member as part of the owner that lost it.

The word may live on elsewhere, so the page itself must tie it to that owner.
"""

import re
from collections.abc import Iterator

from moorline.code.languages.table import language_of, row_of
from moorline.code.names.records import is_private_field
from moorline.core.paths import basename, file_stem, join, parent
from moorline.graph.prose.codebase import Codebase, Lineage
from moorline.graph.prose.owners import name_in, owner_parts, type_written
from moorline.mentions.callables import CONSTRUCTORS, constructors_of, functions_named, may_take
from moorline.mentions.edits import is_source
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, words_in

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
        if loss.symbol.name in lineage.members and not _leaves_a_private_field(loss, lineage):
            return written == owner and _is_only_a_namesakes(loss, passage, mention)
        if _is_in_a_macro(loss):
            return False
        is_keyword = mention.kind == "argument" or not (mention.owner or mention.is_call)
        if is_keyword and may_take(loss, constructors_of(loss.now, written), is_unknown=False):
            return False
        return loss.cannot_be_caught or not (lineage.is_open or _is_set_dynamically(loss, written))
    return False


def _leaves_a_private_field(loss: Loss, lineage: Lineage) -> bool:
    """Whether it was a public method, and its type has the name only for a private field."""
    symbol = loss.symbol
    if not (symbol.kind == "method" and symbol.is_public):
        return False
    twins = [s for _, s in loss.now.symbols(symbol.name) if s.owner in lineage.names]
    return bool(twins) and all(map(is_private_field, twins))


def _has_an_exported_twin(loss: Loss) -> bool:
    """Whether Go's private type `client` lost a member that the public `Client` has."""
    owner = owner_name(loss)
    twin = loss.now.lineage(owner[0].upper() + owner[1:]) if owner[:1].islower() else None
    return bool(twin and loss.symbol.name in twin.members)


def left_its_qualifier(loss: Loss, mention: Mention) -> bool:
    """`retry.limit`, when the type `RetryOptions` lost that member, and the code and its tests
    wrote it just so until this change. Any other qualifier, such as the `t` of a test runner,
    counts if the tests now write it before the member's new name."""
    qualifier, name = "".join(owner_parts(mention)[-1:]), loss.symbol.name
    is_member = mention.kind == "name" and not mention.owner.endswith(")")
    if not (is_member and qualifier) or loss.has_moved:
        return False
    heir = loss.successor and loss.successor.name
    if qualifier not in words_in(owner_name(loss)) and not (
        heir and _is_new_in_the_tests(loss, qualifier, heir)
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
    was, now = (
        any(_writes(code, qualifier, name, aside) for aside in (False, True))
        for code in (loss.edits.before, loss.now)
    )
    return was and not now


def _is_new_in_the_tests(loss: Loss, qualifier: str, name: str) -> bool:
    """Go gives one letter to variables of many types, and its examples state their types."""
    was, now = (_writes(code, qualifier, name, True) for code in (loss.edits.before, loss.now))
    return now and not was and not loss.path.endswith(".go")


def _writes(code: Codebase, qualifier: str, name: str, aside: bool) -> bool:
    """Whether the product, or else its tests, have one word directly before another."""
    written = rf"\b{re.escape(qualifier)}\??\.{re.escape(name)}\b"
    return any(code.holding([f"{qualifier} {name}"], written, aside))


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
    """Whether a macro may make a function of this name, where no parser looks for definitions."""
    name, now = loss.symbol.name, loss.now
    if loss.symbol.kind == "method" and loss.may_be_generated and not loss.cannot_be_caught:
        return True
    paths = now.holding([name], rf"fn {re.escape(name)}\b") if loss.path.endswith(".rs") else ()
    found = (now.names(path) for path in paths)
    return any(
        name in names.words and all(s.name != name for s in names.symbols) for names in found
    )


def _types_written(loss: Loss, passage: Passage, mention: Mention) -> Iterator[str]:
    """The types that a page may be giving a member to."""
    owner = owner_name(loss)
    written = type_written(passage, mention) or subject_of_word(loss, passage, mention, "member")
    # A variable that is named after a type may hold a subclass, which has the member.
    is_named_after = written.islower() and folded(written) == folded(owner)
    # JavaScript passes an object of options, whose keys are not the fields of a class.
    is_key = mention.kind == "argument" and row_of(loss.path).family == "javascript"
    if is_named_after and mention.kind == "argument":  # It is a function, which may make one.
        is_taken = may_take(loss, functions_named(loss.now, written), is_unknown=False)
        is_named_after = not (is_taken or (is_key and not _is_only_a_type(loss, owner)))
    yield from [owner] if is_named_after and not _is_in_a_subclass(loss, owner) else ()
    is_a_variable = written.islower() and mention.kind == "name" and not is_named_after
    yield from [written.title().replace("_", "")] if is_a_variable and loss.is_renamed else ()
    is_key = is_key and bool(mention.owner) and not _is_only_a_type(loss, written)
    yield from [written] if written[:1].isupper() and not is_key else ()
    if written and _is_option(loss, mention):
        yield from _parameter_types(loss.edits.before, mention, written)
    elif mention.owner.endswith("()") and written:
        makers = [function for _, function in functions_named(loss.edits.before, written)]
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
    called = (functions_named(code, name) or constructors_of(code, name)) if name else []
    fitting = [(p, f) for p, f in called if folded(key.owner).endswith(folded(f.full_name))]
    is_ambiguous = len({function.owner for _, function in called}) > 1
    for path, function in fitting if is_ambiguous and fitting else called:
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


def subject_of_word(loss: Loss, passage: Passage, mention: Mention, kind: str) -> str:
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
        is_old = is_old and "defineProperty" not in names.words  # Its loop may take in more.
        if name in names.quoted and not (is_old or names.words.isdisjoint(_SETTERS)):
            return True
    return loss.has_moved and language_of(loss.path) != "python" and not loss.symbol.is_public
