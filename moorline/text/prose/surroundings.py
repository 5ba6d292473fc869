"""What a name's surroundings say about it: its table's header, or the heading above its list."""

import re
from collections.abc import Iterator, Sequence

from moorline.text.prose.excuses import heads_former_names
from moorline.text.prose.records import Block, Mention

_OPENS_AN_ENTRY = r"(?i)\W*(?:type|default(?: value)?)\W*:"
"""Below such a line, a reference describes the option that its heading names."""
_COMMANDS = r"(?i)\W*(?:available |cli |all )?(?:sub-?)?commands?(?: reference)?\W*"
_OPTIONS = r"(?i)\W*(?:param(?:eter)?|option|argument|setting|key|field|property)s?\W*"
_CAPITALISED = r"(?:<[^<>]*>)*([A-Z][A-Z0-9]*[a-z][A-Za-z0-9]*)(?:<[^<>]*>)*"
_WORD = r"[a-z][a-z-]+[a-z]"


class Surroundings:
    """Follows the blocks of one page, in order."""

    def __init__(self) -> None:
        self._header = ""
        self._commands_level = 0
        """The level of the heading "Commands", while the page is below it."""
        self._is_directly_below = False

    def read(self, block: Block, below: str, found: Sequence[Mention]) -> list[Mention]:
        """All the mentions of the next block, given those that were `found` in its text alone."""
        is_row = block.kind == "item" and " | " in block.text
        is_header = is_row and not self._header
        self._header = (self._header or block.text) if is_row else ""
        if block.kind == "heading":
            self._follow(block)
        if is_row and heads_former_names(self._header.partition(" | ")[0]):
            former = block.text.partition(" | ")[0]
            return [m._replace(is_excused=m.is_excused or m.name in former) for m in found]
        return [*found, *(() if is_header else self._mentions(block, below, found))]

    def _follow(self, heading: Block) -> None:
        self._is_directly_below = bool(re.fullmatch(_COMMANDS, heading.text))
        if self._is_directly_below:
            self._commands_level = heading.level
        elif heading.level <= self._commands_level:
            self._commands_level = 0

    def _mentions(self, block: Block, below: str, found: Sequence[Mention]) -> Iterator[Mention]:
        column, first = (text.partition(" | ")[0] for text in (self._header, block.text))
        is_heading = block.kind == "heading"
        is_option = (
            re.match(_OPENS_AN_ENTRY, below) if is_heading else re.fullmatch(_OPTIONS, column)
        )
        if is_option and re.fullmatch("[a-z]{3,}", first):
            yield Mention("name", first, block.line, is_term=True)
        elif is_option and not is_heading and (field := re.fullmatch(_CAPITALISED, first)):
            yield Mention("name", field[1], block.line, "cell", is_term=True)
        if self._lists_commands(block, column):
            if word := re.match(rf"[*`]*({_WORD})(?:`|\**$)", first):
                yield Mention("command", word[1], block.line, is_term=True)
        elif "command" in block.text:
            called = re.findall(rf"\b[Tt]he `+({_WORD})`+\s+(?:sub-?)?command\b", block.text)
            yield from (Mention("command", m.name, m.line) for m in found if m.name in called)

    def _lists_commands(self, block: Block, column: str) -> bool:
        if column:
            return bool(re.fullmatch(_COMMANDS, column))
        if block.kind == "heading":
            return 0 < self._commands_level == block.level - 1
        return block.kind == "item" and self._is_directly_below
