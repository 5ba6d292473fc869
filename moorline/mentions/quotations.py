"""Places at which a page points at one definition: by quoting it, or by giving its file.

An example's own definitions are otherwise taken to be made up, and an ordinary word needs an owner.
"""

import re
from collections.abc import Iterator
from functools import partial

from moorline.code.names.records import DEFINITIONS
from moorline.core.paths import basename
from moorline.graph.prose.codebase import is_aside
from moorline.graph.prose.pages import Pages
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.mentions.written import claims_in
from moorline.text.prose.records import Mention

_TYPE = (
    r"(?m)^(?P<margin>[ \t]*)(?:(?:export|declare|pub) )*(?:interface|struct|enum|trait|type) "
    r"(?P<name>{0})\b[^\n{{]*\{{[ \t]*(?P<body>(?:\n(?!(?P=margin)\}}|[ \t]*```).*)*)"
)
_MEMBER = r"(?m)^([ \t]+)(?:(?:pub\S*|readonly|async|fn) )*([A-Za-z_]\w*)"
_FEWEST_SHARED = 2


def pointed_at(loss: Loss, pages: Pages, what: str) -> Iterator[Gone]:
    """The quotations of a lost type or member, and the places that give a name with its file."""
    symbol = loss.symbol
    if symbol.kind not in DEFINITIONS:
        return
    sought = Mention("name", symbol.name, 0)
    quoted = symbol.name if symbol.kind == "class" else symbol.owner.rpartition(".")[2]
    searches = [(basename(loss.path), _with_its_file)]
    searches += [] if is_aside(loss.path) else [(quoted, partial(_in_quotation, quoted))]
    for word, find in searches:
        for page in pages.holding([f"{word} {symbol.name}"]) if word else ():
            for mention in claims_in(pages, page, sought, partial(find, loss)):
                yield Gone(page, mention, what, loss.path, loss.successor, 3)


def _with_its_file(loss: Loss, text: str) -> Iterator[int]:
    """`kiln/oven.py:fire`, `oven.py#Oven.close`, or pytest's `tests/test_oven.py::test_fire`."""
    symbol, code = loss.symbol, loss.now
    name = "(?:::|[.#])".join(map(re.escape, symbol.full_name.split(".")))
    pattern = rf"(?<![\w/.:-])(?:\./)?((?:[\w.-]+/)*{re.escape(basename(loss.path))})(?:::?|#)"
    for found in re.finditer(rf"{pattern}{name}\b", text):
        namesakes = code.by_name.get(basename(loss.path), ())
        is_meant = [p for p in namesakes if f"/{p}".endswith("/" + found[1])] == [loss.path]
        is_kept = any(s.name == symbol.name for s in code.names(loss.path).symbols)
        if (is_meant or (found[1] == loss.path and loss.path in namesakes)) and not is_kept:
            yield found.end()


def _in_quotation(quoted: str, loss: Loss, text: str) -> Iterator[int]:
    """An example that declares a type of the project's, mostly with the members that it had."""
    symbol = loss.symbol
    for found in re.finditer(_TYPE.format(re.escape(quoted)), text):
        lines = list(re.finditer(_MEMBER, found["body"]))
        shown = {line[2]: line.start(2) for line in lines if line[1] == lines[0][1]}
        shared = shown.keys() & loss.edits.before.lineage(quoted).members
        if len(shared) < _FEWEST_SHARED or 2 * len(shared) <= len(shown):
            continue
        now = loss.now.lineage(quoted)
        if symbol.kind == "class" and loss.is_undefined:
            yield found.start("name")
        elif symbol.kind != "class" and symbol.name in shown and now.names:
            is_lost = symbol.name not in now.members and (loss.is_word_gone or not now.is_open)
            yield from [found.start("body") + shown[symbol.name]] * is_lost
