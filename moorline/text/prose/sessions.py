"""What a block from a terminal mentions, in its commands and in a program's help."""

import re
from collections.abc import Iterator

from moorline.text.prose.commands import PROMPT, command_mentions
from moorline.text.prose.records import Mention
from moorline.text.prose.shapes import FLAG, LETTER, ONE_DASH, is_distinctive
from moorline.text.prose.snippets import code_mentions

_LISTED_FLAGS = rf"\s*(?:(?:-\w(?: [A-Z_]+)?,? +)?{FLAG}(?:(?: \w+,)?[ ,/|]+{FLAG})*|{ONE_DASH})"
_VARIABLE = r"([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)"
_LISTED_VARIABLE = rf"\s*\$?{_VARIABLE}(?::? +(?:- +)?[A-Z][A-Za-z]|:? {{2,}}[a-z])"
_CITED_VARIABLE = rf"(?:\$|\b(?i:env(?:ironment)?(?: ?var(?:iable)?)?): ){_VARIABLE}"
"""Any other word in capitals may be a placeholder, as in `--config CONFIG_FILE`."""
_FEWEST_ROWS = 3


def is_help(code: str, is_unmarked: bool) -> bool:
    """Whether a block is a program's help. With its usage, it may be marked with any language."""
    if "--" not in code or not ((has_usage := "usage:" in code.lower()) or is_unmarked):
        return False
    row = rf"(?m)^ *(?:-\w, )?(?>{FLAG})" + ("" if has_usage else r".*  \w")
    return len(re.findall(row, code)) >= _FEWEST_ROWS


def session_mentions(code: str, first: int) -> Iterator[Mention]:
    """The mentions of a block whose first line has the number `first`."""
    has_prompts = any(re.match(PROMPT, text) for text in re.sub(r"\\\n", "", code).split("\n"))
    continued = ""
    for line, text in enumerate(code.split("\n"), first):
        prompt = None if continued else re.match(PROMPT, text)
        if "_" in text:
            cited = re.findall(_CITED_VARIABLE, text.partition("#")[0])
            yield from (Mention("name", variable, line, "example") for variable in cited)
        if not continued and (listed := list(_listed(text, line))):
            yield from listed
        elif prompt or continued or not has_prompts:
            command = f"{continued} {text[prompt.end() if prompt else 0 :]}"
            yield from (m for m in command_mentions(command, line, "example") if m.name in text)
            word = "" if prompt or continued else text.partition(" #")[0].strip()
            if word.isidentifier() and is_distinctive(word):
                yield from code_mentions(word, line, "example")
            continued = command.rstrip()[:-1][:500] if command.rstrip().endswith("\\") else ""


def _listed(row: str, line: int) -> Iterator[Mention]:
    """The flags or the variable that a row of help describes."""
    if flags := re.match(_LISTED_FLAGS, row):
        for kind, pattern in (("flag", f"{FLAG}|{ONE_DASH}"), ("letter", LETTER)):
            names = re.findall(pattern, flags[0])
            yield from (Mention(kind, name, line, "example", is_term=True) for name in names)
    elif variable := re.match(_LISTED_VARIABLE, row):
        yield Mention("name", variable[1], line, "example", is_term=True)
