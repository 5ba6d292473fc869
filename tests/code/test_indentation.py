"""The lines of Python's definitions by indentation, held against the parser's."""

import sysconfig
from pathlib import Path

import pytest

from moorline.code.indentation import extents
from moorline.code.outline import outline

TRICKY = '''\
@route(
"/fire")  # (
@cached
async def fire(
    load,
):
    """A kiln.

def cool(): not this
"""
    heat = [
1]
    def stoke(): return heat
# A remark at the margin.
    return stoke + \\
1
    # A last remark.

class Kiln:
\tdoor: str
\tif GAS:
\t\tdef light(self): ...
\telse:
\t\tdef light(self): ...
\tdef make(cls): ...
\tmake = classmethod(make)
'''


def parsed(text):
    spans = {}
    for found in outline("kiln.py", text.encode()).definitions:
        start, end = spans.get(found.name, (found.start, found.end))
        spans[found.name] = min(start, found.start), max(end, found.end)
    return spans


def test_strings_brackets_and_comments_do_not_end_a_definition():
    assert extents(TRICKY) == parsed(TRICKY)
    assert extents(TRICKY)["fire"] == (1, 16)


@pytest.mark.parametrize(
    "rebinding",
    ["a, fire = pair", "a = fire = 1", "fire += 1", "if a: fire = 1", "a = 1; fire: int"],
)
def test_a_name_that_is_bound_in_another_way_is_left_to_the_parser(rebinding):
    assert set(extents(f"def fire(): ...\ndef cool(): ...\n{rebinding}\n")) - {"a"} == {"cool"}


@pytest.mark.parametrize("damage", ["(", ")", "a = \\"])
def test_a_statement_that_never_ends_leaves_everything_to_the_parser(damage):
    assert extents(f"def fire(): ...\n{damage}") == {}


@pytest.mark.parametrize(
    "tail",
    [
        "\fdef fire(): ...\n",
        "\\\n    heat = 2\n",
        "\\\ndef fire(): ...\n",
        's = f"{d["#"]}"; fire = 2\n',
        "s = f\"{d[\"'''\"]}\"\ndef fire(): ...\n# '''\n",
        's = f"{\'}\' + d["#"]}"; fire = 2\n',
        's = """\ndef fire(): ...\n',
    ],
)
def test_what_could_hide_more_of_a_definition_leaves_everything_to_the_parser(tail):
    assert extents(f"def fire():\n    heat = 1\n{tail}") == {}


def test_ordinary_f_strings_and_page_breaks_need_no_parser():
    text = (
        "def fire():\n    f\"{{ {a['b']:>{width}} }}\"\n\f\ndef cool(): return '{' if'{' else 0\n"
    )
    assert extents(text) == parsed(text) == {"fire": (1, 2), "cool": (4, 4)}


@pytest.mark.parametrize("name", ["argparse.py", "typing.py", "enum.py", "asyncio/tasks.py"])
def test_it_agrees_with_the_parser_on_real_code(name):
    text = Path(sysconfig.get_path("stdlib"), name).read_text(encoding="utf-8")
    quick, slow = extents(text), parsed(text)
    assert quick.items() <= slow.items()
    assert len(quick) > 0.9 * len(slow)
