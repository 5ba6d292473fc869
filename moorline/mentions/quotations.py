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
from moorline.mentions.borrowed import may_be_inherited, taken_whole
from moorline.mentions.doubts import handover
from moorline.mentions.gone_paths import USUAL_FILE
from moorline.mentions.records import Gone
from moorline.mentions.survival import Loss
from moorline.mentions.written import claims_in
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import is_distinctive

_TYPE = (
    r"(?m)^(?P<margin>[ \t]*)(?:(?:export|declare|pub) )*(?:interface|struct|enum|trait|type) "
    r"(?P<name>{0})\b[^\n{{]*\{{[ \t]*(?P<body>(?:\n(?!(?P=margin)\}}|[ \t]*```).*)*)"
)
_MEMBER = r"(?m)^([ \t]+)(?:(?:pub\S*|readonly|async|fn) )*([A-Za-z_]\w*)"
_FEWEST_SHARED, _MANY_SHARED = 2, 4


def pointed_at(loss: Loss, pages: Pages, what: str) -> Iterator[Gone]:
    """The quotations of a lost type or member, and the places that give a name with its file."""
    symbol = loss.symbol
    if symbol.kind not in DEFINITIONS:
        return
    sought = Mention("name", symbol.name, 0)
    quoted = symbol.name if symbol.kind == "class" else symbol.owner.rpartition(".")[2]
    searches = [(basename(loss.path), _with_its_file)]
    searches += [] if is_aside(loss.path) else [(quoted, partial(_in_quotation, quoted))]
    searches += [(quoted, _as_implemented)] if symbol.owner and _left_an_interface(loss) else []
    for word, find in searches:
        for page in pages.holding([f"{word} {symbol.name}"]) if word else ():
            is_ours = pages.is_for_contributors(page)
            for mention in claims_in(pages, page, sought, partial(find, loss, is_ours)):
                yield Gone(page, mention, what, loss.path, loss.successor, 3, handover(loss))


def _with_its_file(loss: Loss, for_contributors: bool, text: str) -> Iterator[int]:
    """`kiln/oven.py:fire`, `oven.py#Oven.close`, or pytest's `tests/test_oven.py::test_fire`."""
    symbol, code = loss.symbol, loss.now
    name = "(?:::|[.#])".join(map(re.escape, symbol.full_name.split(".")))
    pattern = rf"(?<![\w/.:-])(?:\./)?((?:[\w.-]+/)*{re.escape(basename(loss.path))})(?:::?|#)"
    for found in re.finditer(rf"{pattern}{name}\b", text):
        namesakes = code.by_name.get(basename(loss.path), ())
        is_meant = [p for p in namesakes if f"/{p}".endswith("/" + found[1])] == [loss.path]
        is_meant = is_meant or (found[1] == loss.path and loss.path in namesakes)
        is_the_readers = not for_contributors and re.fullmatch(USUAL_FILE, found[1])
        if is_meant and not is_the_readers and not _is_still_in_its_file(loss):
            yield found.end()


def _is_still_in_its_file(loss: Loss) -> bool:
    """Whether the file defines, imports or inherits the name, or passes on all of another's."""
    symbol, names = loss.symbol, loss.now.names(loss.path)
    lineage = loss.now.lineage(symbol.owner) if symbol.owner else None
    if lineage and (symbol.name in lineage.members or lineage.foreign_bases):
        return True
    classes = (s for s in names.symbols if s.kind == "class" and s.name == symbol.owner)
    is_inherited = is_aside(loss.path) and any(s.bases for s in classes)
    passes_on = taken_whole(loss.now.text(loss.path))
    return bool(is_inherited or passes_on) or any(s.name == symbol.name for s in names.symbols)


def _left_an_interface(loss: Loss) -> bool:
    """Whether an interface of Go's stays, and no longer asks for a method."""
    declared = rf"\b{re.escape(loss.symbol.owner)}(?:\[.*\])? interface\b"
    is_offered = loss.path.endswith(".go") and not is_aside(loss.path)
    if not (is_offered and re.search(declared, loss.edits.before.text(loss.path))):
        return False
    lineage = loss.now.lineage(loss.symbol.owner)
    return bool(lineage.names) and not (lineage.is_open or loss.symbol.name in lineage.members)


def _as_implemented(loss: Loss, for_contributors: bool, text: str) -> Iterator[int]:
    """An example that gives its own type a method, in a passage that names the interface."""
    name, owner = map(re.escape, loss.symbol[1:3])
    if re.search(rf"\b{owner}\b", text):
        methods = re.finditer(rf"\bfunc \((?:\w+ )?\*?(\w+)\) {name}\(", text)
        yield from (found.end() for found in methods if not loss.now.lineage(found[1]).names)


def _in_quotation(quoted: str, loss: Loss, for_contributors: bool, text: str) -> Iterator[int]:
    """An example that declares a type of the project's, mostly with the members that it had."""
    symbol = loss.symbol
    for found in re.finditer(_TYPE.format(re.escape(quoted)), text):
        lines = list(re.finditer(_MEMBER, found["body"]))
        shown = {line[2]: line.start(2) for line in lines if line[1] == lines[0][1]}
        shared = shown.keys() & loss.edits.before.lineage(quoted).members
        # A reader's own `User` is likely to have an `ID` and a `Name` too.
        fewest = _FEWEST_SHARED if for_contributors or is_distinctive(quoted) else _MANY_SHARED
        if len(shared) < fewest or 2 * len(shared) <= len(shown):
            continue
        now = loss.now.lineage(quoted)
        if symbol.kind == "class" and loss.is_undefined:
            yield found.start("name")
        elif symbol.kind != "class" and symbol.name in shown and not may_be_inherited(loss):
            is_lost = bool(now.names) and symbol.name not in now.members
            is_lost = is_lost and (loss.is_word_gone or not now.is_open)
            yield from [found.start("body") + shown[symbol.name]] * is_lost
