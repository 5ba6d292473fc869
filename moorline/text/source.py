"""Source files as text, in the form that is parsed, compared and hashed into pins."""

from itertools import accumulate

from moorline.text.decoding import encoding_of, readable

MAX_BYTES = 512 * 1024

# A line this long and this dense was written by a minifier. Parsing it is quadratic.
_LONG_LINE = 2000
_DENSE_LINE = 500


def decode(data: bytes) -> str:
    """A source file's text, with LF line endings and no byte-order mark.

    Stored pins hold hashes of this text, so its form can never change. Little-endian UTF-32
    therefore counts as UTF-16, and outside these a byte that is not UTF-8 becomes a lone
    surrogate, which also keeps different bytes different.
    """
    encoding = encoding_of(data)
    if encoding == "utf_16" or (encoding == "utf_32" and data[0]):
        return data.decode("utf-16", "surrogatepass").replace("\r\n", "\n")
    text = data.decode("utf-8", "surrogateescape")
    if "\0" in text:  # Binary: a carriage return is data.
        return text
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def encode(text: str) -> bytes:
    """Bytes to hash for any string, lone surrogates included."""
    return text.encode("utf-8", "surrogatepass")


def split_lines(text: str) -> list[str]:
    """Lines as git and editors count them: only a line feed ends one."""
    return text.removesuffix("\n").split("\n") if text else []


def line_offsets(lines: list[str]) -> list[int]:
    """Where each line starts in the text that they were split from, and where one more would."""
    return list(accumulate((len(line) + 1 for line in lines), initial=0))


def indent_of(line: str) -> int:
    """The width of a line's leading whitespace."""
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def end_of_indented(lines: list[str], at: int) -> int:
    """The first line after the one `at` that is neither empty nor indented below it."""
    filled = (n for n in range(at + 1, len(lines)) if lines[n].strip())
    return next((n for n in filled if indent_of(lines[n]) <= indent_of(lines[at])), len(lines))


def parseable(path: str, data: bytes) -> str | None:
    """The text to hand to a parser, or None for a file that is compared as text."""
    if len(data) > MAX_BYTES or ".min." in path.rpartition("/")[2]:
        return None
    text = decode(data)
    # Grammars and compilers disagree on whether these two end a comment.
    if "\0" in text or "\r" in text or _is_minified(text.split("\n")):
        return None
    return readable(text)


def _is_minified(lines: list[str]) -> bool:
    return max(map(len, lines)) > _LONG_LINE and any(
        len(line) > _LONG_LINE and sum(map(line.count, ",;(){}[]+=")) > _DENSE_LINE
        for line in lines
    )
