"""Real formatters never drift an anchor, and changing any one token inside it always does."""

import ast
import io
import os
import random
import re
import subprocess
import tokenize
from pathlib import Path

import black
import pytest
from hypothesis import given
from hypothesis import strategies as st

from moorline.anchors.capture import capture, file_pin
from moorline.anchors.locate import locate
from moorline.anchors.spec import parse_anchor, respelt
from moorline.anchors.status import INTACT, pinned_status
from moorline.code.files import source_of
from moorline.code.outline import code_text
from moorline.core.model import Entry
from moorline.kinds.readers import read
from moorline.repo.cache import Cache
from moorline.repo.snapshot import Snapshot
from moorline.store.knowledge import Knowledge
from moorline.store.project import load_config
from tests.support import ROOT, SCRIPTS
from tests.syntax.samples import SAMPLES
from tests.tools import need

ENTRY = Entry("~a", "aspect", "", "", ".purpose")
CACHE = Cache(None)


def knowing(path, text):
    snapshot = Snapshot(None).with_contents({path: text.encode()})
    return Knowledge(snapshot, load_config(snapshot, CACHE), CACHE, read)


def pinned(path, text, anchors):
    source = source_of(knowing(path, text), path)
    common = file_pin(source)
    return [common._replace(anchor=a, parts=capture(source, parse_anchor(a))) for a in anchors]


def verdict(knowledge, pin):
    return pinned_status(knowledge, ENTRY, parse_anchor(pin.anchor), pin).status


def random_ranges(path, text, count):
    chance = random.Random(len(text))
    filled = [n for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    starts = (chance.choice(filled) for _ in range(count))
    return [f"{path}:{start}-{start + chance.choice((0, 0, 1, 3, 12))}" for start in starts]


def piped(text, *argv):
    return subprocess.run(argv, input=text, capture_output=True, text=True, check=True).stdout


def prettier(*options):
    return lambda path, text: piped(
        text, need("node"), need("prettier"), "--no-config", "--stdin-filepath", path, *options
    )


def ruff(path, text):
    style = ("--isolated", "--line-length=45", "--config", "format.quote-style='single'")
    return piped(text, SCRIPTS / "ruff", "format", *style, "-")


def black_with_split_strings(path, text):
    features = {black.Preview.string_processing}
    return black.format_str(text, mode=black.Mode(line_length=70, enabled_features=features))


def stdlib(name):
    return lambda: Path(os.__file__).with_name(name).read_text()


def sample(path):
    return lambda: SAMPLES[path].code


def oracle_script():
    return (ROOT / "benchmarks/oracle.cjs").read_text()


def type_declarations():
    return (need("typescript") / "lib.es2015.collection.d.ts").read_text()


@pytest.mark.parametrize(
    ("path", "read", "formatter"),
    [
        ("a.py", stdlib("shlex.py"), black_with_split_strings),
        ("a.py", stdlib("textwrap.py"), ruff),
        ("a.py", stdlib("fractions.py"), ruff),
        ("a.js", oracle_script, prettier("--print-width=40", "--no-semi", "--single-quote")),
        ("a.js", oracle_script, prettier("--print-width=200", "--arrow-parens=avoid")),
        ("a.js", sample("a.js"), prettier("--print-width=20")),
        ("a.ts", sample("a.ts"), prettier("--print-width=20")),
        ("a.ts", type_declarations, prettier("--print-width=40", "--use-tabs")),
    ],
)
def test_a_real_formatter_never_drifts_an_anchor(path, read, formatter):
    text = read()
    formatted = formatter(path, text)
    assert formatted != text
    definitions = source_of(knowing(path, text), path).outline.definitions
    anchors = [
        path,
        *(f"{path}#{found.name}" for found in definitions),
        *(f"{path}:{found.start}-{found.end}" for found in definitions),
        *random_ranges(path, text, 150),
    ]
    after = knowing(path, formatted)
    pins = pinned(path, text, dict.fromkeys(anchors))
    assert [pin.anchor for pin in pins if verdict(after, pin) not in INTACT] == []


def mutated(token):
    swaps = {"+": "-", "==": "!=", "<": "<=", "=": "+=", "and": "or", "(": "[", ".": ","}
    if token in swaps:
        return swaps[token]
    if token[-1] in "'\"":
        return re.sub(r"""('{3}|"{3}|['"])$""", r" \1", token)
    return token + "1" if token[-1].isalnum() or token[-1] == "_" else "+"


def python_tokens(text):
    """By Python's own tokenizer: the line, column and text of each token that is code."""
    kinds = (tokenize.NAME, tokenize.NUMBER, tokenize.OP, tokenize.STRING)
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        is_docstring = token.type == tokenize.STRING and token.line.strip() == token.string
        if token.type in kinds and token.start[0] == token.end[0] and not is_docstring:
            yield *token.start, token.string


def plain_tokens(path, text):
    for number, line in enumerate(code_text(path, text.encode()).split("\n"), 1):
        yield from (
            (number, found.start(), found[0]) for found in re.finditer(r"\w+|[^\s'\"]", line)
        )


@pytest.mark.parametrize("path", ["shlex.py", "oracle.js", *SAMPLES])
def test_changing_one_token_inside_an_anchor_always_drifts_it(path):
    reader = {"shlex.py": stdlib("shlex.py"), "oracle.js": oracle_script}.get(path)
    text = reader() if reader else SAMPLES[path].reformatted
    tokens = list(python_tokens(text) if path == "shlex.py" else plain_tokens(path, text))
    chance, lines = random.Random(3), text.split("\n")
    for number, column, token in chance.sample(tokens, 60 if reader else 20):
        line = lines[number - 1]
        changed = line[:column] + mutated(token) + line[column + len(token) :]
        after = knowing(path, "\n".join([*lines[: number - 1], changed, *lines[number:]]))
        around = f"{path}:{max(number - chance.randrange(6), 1)}-{number + chance.randrange(6)}"
        for pin in pinned(path, text, [path, f"{path}:{number}", around]):
            assert verdict(after, pin) not in INTACT, (pin.anchor, changed)


def edited(chance, text):
    """A text with one line dropped, repeated, moved, indented or broken, or a remark put in."""
    lines = text.split("\n")
    at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    added = [[], [lines[at]] * 2, [lines[other], lines[at]], ["  " + lines[at]], [lines[at][2:]]]
    added += (
        [mark, lines[at]] for mark in ("", "# x", "        # x", "// x", "/*", '"""', "@x", "(")
    )
    return "\n".join([*lines[:at], *chance.choice(added), *lines[at + 1 :]])


def is_invalid_python(data):
    try:
        return not ast.parse(data)
    except SyntaxError:
        return True


@pytest.mark.parametrize("path", ["shlex.py", "oracle.js", *SAMPLES])
def test_a_definition_that_is_untouched_by_its_text_is_intact_by_its_fingerprint(path):
    reader = {"shlex.py": stdlib("shlex.py"), "oracle.js": oracle_script}.get(path)
    text = reader() if reader else SAMPLES[path].reformatted
    names = {found.name for found in source_of(knowing(path, text), path).outline.definitions}
    parts = [pin.parts[0] for pin in pinned(path, text, [f"{path}#{n}" for n in sorted(names)])]
    chance, untouched = random.Random(5), 0
    for _ in range(40):
        after = source_of(knowing(path, edited(chance, text)), path)
        for part in parts:
            lines = after.extents.get(part.name)
            if lines and after.text_key(*lines) == part.text:
                untouched += 1
                if path.endswith(".py") and is_invalid_python(after.data):
                    continue  # The parser's verdict is never asked for.
                spot = locate(after, part, False)
                assert (spot.start, spot.end, spot.name) == (*lines, part.name)
                assert not spot.changed or after.outline.damage, after.data.decode()
    assert untouched


@given(st.text("a./#:,-– 0179\\^", max_size=14))
def test_any_text_is_an_anchor_that_can_be_spelt_again(text):
    anchor = parse_anchor(text)
    assert respelt(anchor, anchor.path, anchor.lines, anchor.symbol) == text.strip()
    if anchor.lines:
        shifted = tuple((start + 1, end + 1) for start, end in anchor.lines)
        assert parse_anchor(respelt(anchor, "b.py", shifted, "")).lines == shifted
