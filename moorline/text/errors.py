"""Error messages in a program's output, and what stays the same when one of them recurs."""

import re
from collections.abc import Iterator
from heapq import merge
from textwrap import dedent

LONGEST = 500
"""The characters of a message that count."""
COLOURS = r"\x1b\[[0-9;?]*[A-Za-z]"

_HINT = r"rror|xception|ERROR|panic|FATAL|[fF]atal"
_TYPE = r"(?:[\w$]+\.)*\w*(?:Error|Exception)\b(?: \[\w+\])?"
_MESSAGE = (
    rf"(?<![\w.(/]){_TYPE}(?::.*|$)|\b(?:panic|fatal error|fatal|error(?:\[\w+\]| TS\d+)?): .*"
    r"|\b(?:ERROR|FATAL)\b.*|(?<=##\[error\]).*"
)
_AFTER_FRAMES = (
    r"Traceback \(most recent call last\):\r?(?:\n[ \t](?!.*Traceback \().*)++"
    r"\n((?:[\w<>]+\.)*[A-Z]\w*(?::.*|\r?(?=\n|\Z)))"
)
_SOURCE_CODE = r"\b(?:raise|except|throw|catch|class|import)\b"
_PANIC = r"panicked at (?:'(.*)', \S+$|\S+:$)"
_QUOTED = r"""(?<!\w)(?:'[^'\n]*'|"[^"\n]*"|`[^`\n]*`)"""
_VARYING = (
    r"""(?<!\w)(?:'[^'\n]*[/\\][^'\n]*'|"[^"\n]*[/\\][^"\n]*")"""  # A quoted path.
    r"|(?<![\w.~@%+-])[\w.~@%+-]*(?:[/\\@]|:[/\\])\S*"  # A path or an address.
    r"|(?<![\w.-])[\w.-]+\.(?:json|ya?ml|toml|txt|csv|log|tmp|db|xml|pdf|png|jpg|zip|gz)\b"
    r"|(?<![\w-])(?=[\w-]*\d)[\w-]+(?: ?(?:ms|s|[kKMG]i?B)\b)?"  # A number, or an id with one.
    r"|\b[0-9a-f]{6,}\b|\b[a-z]{2,5}_(?=[a-z]*[A-Z])[A-Za-z]{8,}\b"  # An id that has no digit.
)
_BEFORE_A_NAME = (
    r"(?i)(?:named?|attribute|reading|setting|module|package|property|argument|symbol|method"
    r"|function|field|column|table|relation|constraint|type|invoke|error:)\W*$"
)


def messages(text: str) -> Iterator[str]:
    """The error messages in some output, without what a logger wrote before them."""
    found = merge(_by_their_words(text), _at_the_end_of_a_traceback(text))
    return (message for _, message in found)


def _at_the_end_of_a_traceback(text: str) -> Iterator[tuple[int, str]]:
    """Python's exceptions with a name such as `DoesNotExist`, which only their place gives away."""
    for found in re.finditer(_AFTER_FRAMES, text):
        if not re.search(_MESSAGE, found[1]):
            yield found.start(1), found[1].rstrip()[:LONGEST]


def _by_their_words(text: str) -> Iterator[tuple[int, str]]:
    end = 0
    for hint in re.finditer(_HINT, text):
        if hint.start() < end:
            continue
        start, end = line_around(text, hint.start())
        if text.startswith("{", start) and (inner := list(messages(_unescaped(text[start:end])))):
            yield from ((start, message) for message in inner)
            continue
        line = text[max(start, hint.start() - LONGEST) : min(end, hint.end() + LONGEST)].rstrip()
        if "panicked at " in line and (panic := re.search(_PANIC, line)):
            # Since Rust 1.73 the message is on the next line, behind the same prefix.
            margin = max(line.find("thread '"), 0)
            below = text[end + 1 : line_around(text, end + 1)[1]]
            yield start, panic[1] or below[margin:][:LONGEST]
        elif (found := re.search(_MESSAGE, line)) and not re.search(
            _SOURCE_CODE, line[: found.start()]
        ):
            yield start, found[0][:LONGEST]


def _unescaped(record: str) -> str:
    """The texts of several lines in one record of a JSON log, such as a stack trace."""
    texts = re.findall(r'"((?:[^"\\]|\\.)*+)(?:"|\\?$)', record) if "\\n" in record else ()
    joined = "\n".join(text.lstrip("{") for text in texts if "\\n" in text)
    return joined.replace("\\n", "\n").replace('\\"', '"')


def line_around(text: str, at: int) -> tuple[int, int]:
    """Where the line that holds a place starts and ends."""
    end = text.find("\n", at)
    return text.rfind("\n", 0, at) + 1, len(text) if end < 0 else end


def message_in(text: str) -> str:
    """The one line to remember of an error, which may have been pasted with its traceback."""
    lines = [line.strip() for line in re.sub(COLOURS, "", text).splitlines() if line.strip()]
    found = list(messages(dedent(re.sub(COLOURS, "", text)))) if len(lines) > 1 else []
    is_python = any(line.startswith('File "') for line in lines)
    others = [line for line in lines if not line.startswith(('File "', "Traceback ("))]
    return (found or others or [""])[-1 if is_python else 0].strip()[:LONGEST]


def signature(message: str) -> str:
    """A message's words in lower case, without its numbers, ids and paths."""
    return " ".join(re.findall(r"[^\W\d]+", re.sub(_VARYING, " ", message).lower()))


def without_values(message: str) -> str:
    """A message without its quoted values. A quoted name, such as a module's, is no value."""

    def kept(quoted: re.Match[str]) -> str:
        return quoted[0] if re.search(_BEFORE_A_NAME, message[: quoted.start()]) else " "

    return re.sub(_QUOTED, kept, message)


def without_type(message: str) -> str:
    """A message without the exception's name, or the word `panic` or `error`, in front."""
    return re.sub(rf"^.*?(?:{_TYPE}|\bpanic|\berror(?:\[\w+\])?|panicked at \S+): ", "", message)
