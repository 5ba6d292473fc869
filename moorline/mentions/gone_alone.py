"""Whether a lost name is meant where the page does not give its owner."""

import builtins
import re

from moorline.code.languages.table import language_of
from moorline.core.paths import basename
from moorline.graph.prose.codebase import is_aside, module_words
from moorline.graph.prose.owners import owner_parts
from moorline.graph.prose.scripts import is_usual
from moorline.mentions.ambient import AMBIENT_WORDS
from moorline.mentions.borrowed import (
    is_borrowed,
)
from moorline.mentions.gone_from_modules import is_declared
from moorline.mentions.gone_members import owner_name
from moorline.mentions.gone_parameters import WITHOUT_KEYWORDS
from moorline.mentions.survival import TOP_LEVEL, Loss
from moorline.repo.words import words_of
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded, is_distinctive

_KEYS_OF_OTHERS = frozenset({"runson", "uses", "apiversion", "dependson"})
"""They show a workflow, a manifest for Kubernetes or a file for Docker Compose."""
_VALUES = "main master develop stable latest release default debug info warn error json".split()
_FILLED_FROM_OUTSIDE = r"\b(?:Deserialize|Serialize|Parser|Args|StructOpt|Subcommand)\b"
"""Rust's derives that turn a private field into a setting or a flag."""


def is_named_alone(loss: Loss, passage: Passage, mention: Mention, for_contributors: bool) -> bool:
    """Whether a name that the code no longer has at all can only have meant the lost symbol."""
    symbol, parts = loss.symbol, owner_parts(mention)
    is_built_in = hasattr(builtins, symbol.name) and (
        symbol.name.islower() or loss.path.endswith(".py")
    )
    if symbol.kind in ("import", "extension") or is_built_in:
        return False
    is_beside_its_file = symbol.kind == "class" and basename(loss.path) in passage.text
    if not (for_contributors or is_beside_its_file or _is_for_users(loss)):
        return False
    if not (for_contributors or mention.is_call or mention.owner) and _was_local(loss):
        return False
    is_affix = symbol.name.endswith("_") or (symbol.kind == "literal" and symbol.name[0] == "_")
    is_affix = is_affix and not re.fullmatch(r"__\w+__", symbol.name)
    if is_affix or (mention.form == "title" and symbol.kind not in ("class", "function")):
        return False  # A part of many names, or the title of a feature.
    if symbol.kind == "parameter" and not _may_mean_parameter(loss, passage, mention):
        return False
    if mention.kind == "argument" and symbol.kind in (*TOP_LEVEL, "method") and mention.owner:
        return False
    keys = (folded(other.name) for other in passage.mentions if other.kind == "key")
    if mention.kind == "key" and symbol.kind == "function" and _KEYS_OF_OTHERS.intersection(keys):
        return False
    is_keyword = mention.kind == "argument" and mention.owner and "__" in symbol.name
    if is_keyword and symbol.kind == "literal":
        return False  # Django makes `user__name` from the names of two fields.
    is_telling = is_distinctive(symbol.name) or "." in symbol.name
    if not (is_telling or _is_plain_word_meant(loss, passage, mention)):
        return False
    # While the code still has `conn.execute()`, a page may mean that method of a library's too.
    is_of_an_object = symbol.kind == "method" and mention.owner
    is_called = mention.is_call and (not is_of_an_object or loss.is_no_ones_member)
    is_marked = is_distinctive(symbol.name) or is_called or is_declared(mention)
    is_only_its_word = is_distinctive(symbol.name) or symbol.kind == "function"
    is_uncallable = mention.is_call and is_only_its_word and loss.is_uncallable
    if not (is_uncallable or (loss.is_undefined if is_marked else loss.is_word_gone)):
        return False
    is_imported_from_us = mention.origin in loss.now.package.names
    if parts and parts[0][0].isupper() and mention.kind != "key" and not is_imported_from_us:
        # Part of a type that the project never had.
        known = (loss.edits.before.names(loss.path).words, loss.now.lineage(parts[0]).names)
        makers = (s for _, s in loss.now.symbols(parts[0]) if s.kind != "import")
        if not (
            any(parts[0] in names for names in known) or ("(" in mention.owner and any(makers))
        ):
            return False
    is_type = symbol.kind in ("class", "literal") and re.match(r"[A-Z]\w*[a-z]", symbol.name)
    is_qualified = mention.kind == "name" and parts and parts[0].islower() and not mention.origin
    if is_type and is_qualified and not loss.edits.before.has_module(parts[0]):
        return False  # `tough.CookieJar` is of a module that the project never had.
    if is_aside(loss.path) and any(loss.now.using(symbol.name, aside=True)):
        return False
    return (is_imported_from_us and symbol.owner == "module.exports") or not is_borrowed(loss)


def _may_mean_parameter(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """A page names the function, or gives the keyword to one that may pass it on to that."""
    if owner_name(loss) in loss.now.text(passage.path):
        return True
    called = owner_parts(mention)[-1:] if mention.kind == "argument" else []
    found = (placed for name in called for placed in loss.now.symbols(name))
    takers = (path for path, s in found if s.is_open and s.kind == "function")
    return any(owner_name(loss) in loss.now.names(path).words for path in takers)


def _was_local(loss: Loss) -> bool:
    """Whether it was defined inside a function, which did not hand it out under that name."""
    symbol, before = loss.symbol, loss.edits.before
    around = (s.kind for s in before.names(loss.path).symbols if s.full_name == symbol.owner)
    name = re.escape(symbol.name)
    handed_out = rf"(?m)(?:^\s*|[{{,] ){name}(?::|,?$|,[^()\n]*\}}| ?\}})|\.{name} = "
    is_inner = symbol.kind in ("function", "class") and not {"function", "method"}.isdisjoint(
        around
    )
    return is_inner and not re.search(handed_out, before.text(loss.path))


def _is_for_users(loss: Loss) -> bool:
    """Whether a page for users could mean a symbol. They do not know of a local helper."""
    symbol = loss.symbol
    if symbol.kind == "parameter":
        return symbol.is_public and language_of(loss.path) not in WITHOUT_KEYWORDS
    if symbol.kind == "class" and loss.path.endswith(".go"):
        return symbol.name[0].isupper()
    if symbol.kind == "member" and loss.path.endswith(".rs") and not symbol.is_public:
        owner = rf"\b(?:struct|enum|for) (?:{'|'.join(words_of(symbol.owner))})\b"
        items = loss.edits.before.text(loss.path).split("\n}")
        return any(re.search(_FILLED_FROM_OUTSIDE, i) for i in items if re.search(owner, i))
    return symbol.is_public or symbol.kind != "variable" or symbol.name.isupper()


def _is_plain_word_meant(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """An ordinary word is code only where it is written as the kind of thing that it was."""
    symbol = loss.symbol
    if len(symbol.name) < 3 or mention.form in ("prose", "string"):
        return False
    is_cited = mention.form != "example"
    if symbol.kind == "literal":
        is_variable = symbol.name.isupper() and not re.fullmatch(AMBIENT_WORDS, symbol.name)
        return is_variable and is_cited and mention.is_term
    if mention.kind == "key" and not is_cited and symbol.kind in ("member", "tag", "key"):
        return _is_among_its_keys(loss, passage, mention)
    is_taken_from_us = (mention.origin or mention.owner) in loss.now.package.names
    if symbol.kind in ("method", "member") and is_taken_from_us and mention.owner.endswith(")"):
        return mention.kind == "name" and symbol.is_public  # The project's code made the object.
    if symbol.kind in ("function", "method"):
        if symbol.kind == "function" and not symbol.owner and mention.owner.endswith(")"):
            return False  # `open(path).read()` calls a method.
        is_on_a_variable = not module_words(loss.path).issuperset(owner_parts(mention)[-1:])
        if symbol.kind == "function" and loss.path.endswith(".go") and is_on_a_variable:
            return is_taken_from_us and mention.is_call
        is_bare = not mention.owner and symbol.is_public
        is_called = mention.is_call and (is_cited or is_taken_from_us or is_bare)
        is_named = is_cited and not mention.owner and symbol.is_public and not symbol.owner
        is_component = symbol.name[0].isupper() and loss.path.endswith((".jsx", ".tsx"))
        is_sure = is_component or (loss.is_renamed and not _is_also_a_value(symbol.name))
        return is_called or mention.is_term or bool(is_named and is_sure)
    if symbol.kind in ("class", "variable"):
        is_named = is_cited or loss.now.is_own_module(mention.origin or "?")
        return is_named and (symbol.name[0].isupper() or is_declared(mention)) and not mention.owner
    if symbol.kind == "parameter":
        names = {other.name for other in passage.mentions}
        return mention.form == "span" and not mention.owner and owner_name(loss) in names
    return (
        is_cited
        and mention.is_term
        and symbol.is_public
        and symbol.kind in ("member", "tag", "key")
    )


def _is_among_its_keys(loss: Loss, passage: Passage, key: Mention) -> bool:
    """Whether most keys of an example are fields in the file that lost one of them."""
    others = {folded(m.name) for m in passage.mentions if m.kind == "key"} - {folded(key.name)}
    symbols = loss.edits.before.names(loss.path).symbols
    known = others & {folded(s.name) for s in symbols if s.kind in ("member", "tag", "key")}
    return len(known) > max(1, len(others) // 2) and _KEYS_OF_OTHERS.isdisjoint(others - known)


def _is_also_a_value(word: str) -> bool:
    """Whether a page mostly means a branch, a level, a script or a button by a word."""
    return word in _VALUES or is_usual(word) or not word.islower()
