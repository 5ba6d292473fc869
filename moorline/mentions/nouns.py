"""What a message calls a lost symbol."""

import re

from moorline.graph.prose.scripts import script_noun
from moorline.mentions.gone_members import owner_name
from moorline.mentions.survival import Loss
from moorline.text.prose.records import Mention

_NOUNS = {
    "literal": "name",
    "member": "field",
    "tag": "key",
    "import": "export",
}


def as_mentioned(loss: Loss, mention: Mention) -> str:
    """What a page means by a lost symbol. A field may be a flag there."""
    symbol = loss.symbol
    if mention.kind == "flag":
        of = f" of `{symbol.owner}`" if symbol.kind == "flag" and symbol.owner else ""
        noun = "property" if loss.path.endswith("css") else "flag"
        return f"the {noun} `{mention.name}`{of}"
    return as_defined(loss)


def as_defined(loss: Loss) -> str:
    """What a lost symbol was in the code, as in "the method `Oven.close`"."""
    symbol = loss.symbol
    if symbol.kind == "parameter":
        return f"the parameter `{symbol.name}` of `{owner_name(loss)}`"
    if symbol.kind == "script":
        return f"the {script_noun(symbol.owner)} `{symbol.name}`"
    if symbol.kind == "command":
        return f"the subcommand `{symbol.name}`"
    if symbol.kind == "class" and not _is_a_class(loss):
        return f"the type `{symbol.full_name}`"
    is_capitalised = re.match("[A-Z][a-z]", symbol.name)
    if loss.path.endswith(".rs") and symbol.kind == "member" and is_capitalised:
        return f"the variant `{symbol.full_name}`"
    return f"the {_NOUNS.get(symbol.kind, symbol.kind)} `{symbol.full_name}`"


def _is_a_class(loss: Loss) -> bool:
    if loss.path.endswith((".ts", ".tsx", ".mts", ".cts")):
        return f"class {loss.symbol.name}" in loss.edits.before.text(loss.path)
    return not loss.path.endswith((".go", ".rs"))
