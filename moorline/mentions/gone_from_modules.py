"""Whether a page writes a lost name as part of the module that lost it."""

import re

from moorline.code.languages.table import language_of
from moorline.code.names.records import may_make_names
from moorline.core.paths import file_stem
from moorline.graph.prose.codebase import module_words
from moorline.graph.prose.owners import owner_parts
from moorline.mentions.gone_members import owner_name
from moorline.mentions.survival import TOP_LEVEL, Loss
from moorline.text.prose.records import Mention, Passage
from moorline.text.prose.shapes import folded

_CURRENT_MODULE = r"(?m)^\.\. (?:py:)?(?:current|auto)?module:: +(\S+)"
_OF_A_MODULE = r"\.\. auto(?:function|class|exception|data)::"


def left_its_module(loss: Loss, passage: Passage, mention: Mention) -> bool:
    """`httpx.get`, or `from flask.cli import run`: the module that is named no longer has it."""
    mention = _with_its_module(loss, passage, mention)
    symbol, parts = loss.symbol, owner_parts(mention)
    if mention.kind != "name" or symbol.owner or symbol.kind not in (*TOP_LEVEL, "import"):
        return False
    if not parts or "(" in mention.owner:
        return False
    if language_of(loss.path) != "python":
        is_named = folded(parts[-1]) in module_words(loss.path) or bool(mention.origin)
        return is_named and symbol.kind != "import" and symbol.is_public and loss.is_undefined
    module = loss.path.removesuffix(".py").removesuffix("/__init__")
    if not f"/{module}".endswith("/" + "/".join(parts)):
        return False
    if symbol.kind == "import" and not loss.path.endswith("__init__.py"):
        return False
    if not (mention.origin or loss.path in loss.edits.before.python_files(".".join(parts))):
        return loss.is_undefined  # `utils.parse` may be short for any module of that name.
    files = loss.now.python_files(".".join(parts))
    if loss.now.python_files(".".join([*parts, symbol.name])) or not files:
        return False
    left = [loss.now.names(path) for path in files]
    if any("*" in names.imports or may_make_names(names) for names in left):
        return loss.is_undefined
    return not any(
        symbol.name in names.quoted
        or any(s.name == symbol.name and not s.owner for s in names.symbols)
        or (symbol.name in names.words and "globals" in names.words)
        for names in left
    )


def _with_its_module(loss: Loss, passage: Passage, mention: Mention) -> Mention:
    """A name of Python's with the whole path of its module, which the page gave further up: in
    `from kiln import glazes`, or in Sphinx's `.. module:: kiln.glazes`."""
    code = loss.edits.before
    if mention.origin and code.python_files(module := f"{mention.origin}.{mention.owner}"):
        return mention._replace(owner=module)
    if not is_declared(mention):
        return mention
    *above, line = loss.now.text(passage.path).split("\n")[: mention.line]
    modules = re.findall(_CURRENT_MODULE, "\n".join(above)) if re.match(_OF_A_MODULE, line) else []
    return mention._replace(owner=modules[-1]) if modules else mention


def is_of_lost_module(loss: Loss, mention: Mention) -> bool:
    """`json.dumps` may be the project's own `json`, and not the standard one."""
    parts = owner_parts(mention)
    if mention.origin or not parts:
        return False
    package = re.search(r"(?m)^package (\w+)$", loss.edits.before.text(loss.path))
    module = package[1] if package else file_stem(loss.path)
    # A file is often named after the library that it wraps, so the rest must show that it is ours.
    is_of_module = (
        parts == [module]
        and not loss.symbol.owner
        and (mention.is_term or mention.form == "reference")
    )
    return folded(parts[0]) == folded(owner_name(loss)) or (
        is_of_module and loss.symbol.kind in TOP_LEVEL
    )


def is_declared(mention: Mention) -> bool:
    """Whether a directive of Sphinx, such as `autoclass`, has a name by itself."""
    return mention.is_term and mention.form == "reference" and not mention.owner
