"""Whether a page gives a lost parameter to the function that lost it."""

from moorline.code.languages.table import language_of
from moorline.graph.prose.owners import owner_parts, subject_of
from moorline.mentions.callables import CONSTRUCTORS, constructors_of, functions_named, may_take
from moorline.mentions.gone_members import owner_name, subject_of_word
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded

WITHOUT_KEYWORDS = ("go", "rust", "java", "c")
"""Languages in which a caller never writes the name of a parameter."""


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
        called = [subject_of_word(loss, passage, mention, "parameter")] if is_bare else []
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
        return not may_take(loss, constructors_of(loss.now, called[-1]), is_unknown or is_field)
    if len(function) > 1 and len(called) < 2 and is_keyword and not mention.is_term:
        return False  # A method is not called without an object.
    heirs = loss.now.lineage(called[-2]).names if len(function) > 1 and called[1:] else ()
    if heirs and function[-2] not in heirs and loss.edits.before.lineage(called[-2]).names == heirs:
        return False  # The page means the method of this name in an unrelated class.
    stand_ins = (s for s in loss.now.names(loss.path).symbols if s.full_name == loss.symbol.owner)
    if any(s.kind in ("variable", "member", "import") for s in stand_ins):
        return False  # The function's name is now an alias, whose parameters are not known.
    named = functions_named(loss.now, called[-1])
    meant = [(p, f) for p, f in named if folded(f.owner) == folded("".join(called[-2:-1]))]
    if not meant and len(called) > 1 and loss.now.python_files(called[-2]):
        meant = [(path, f) for path, f in named if not f.owner]
    return not may_take(loss, meant or named, is_unknown=True)


def _went_with_its_function(loss: Loss) -> bool:
    """Whether a parameter's function is gone, and the word stays. The function may have another
    name, or be wrapped in a call."""
    symbol, edits = loss.symbol, loss.edits
    is_gone = all(s.full_name != symbol.owner for s in edits.after.names(loss.path).symbols)
    is_gone = is_gone and symbol.owner.rpartition(".")[2] not in CONSTRUCTORS
    return is_gone and not loss.is_word_gone
