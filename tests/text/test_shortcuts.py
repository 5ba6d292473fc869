"""Each quick way to read a text gives what the plain way gives."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from moorline.text.links import find_links, links_by_line, rewrite_links, without_plain_links
from moorline.text.markdown import block_tokens, code_blocks
from moorline.text.passages import read_page
from moorline.text.prose.markdown_leaves import leaves, parsed_leaves
from moorline.text.words import word_counts, words

DOCS = sorted((Path(__file__).parents[2] / "docs").glob("*.md"))
LINES = (
    *[""] * 12,
    *("Fire it.", "Ünd so", "Fire it ", "Heat\xa0", "`cone` 6", "**Hot** clay", "a | b", "1. one"),
    *("# Kiln", "## Kiln #", "###  C#", "#", "#no", "####### deep", "# a | b", "# Kiln ", "==="),
    *("```", "```py", "````", "``` a|b", "  ```", "    ```", "~~~", "```a`", "---", "--- | ---"),
    *("| a | b |", "|---|:-:|", "| a |", "|-|", "| a | b | c |", "|||", "| a \\| b |", "|\xa0a|b|"),
    *("| a | b |\n|---|---|", "| a | b |\n|---|---|\n| 1 | |", "```\ncode\n\nmore\n```"),
    *("- item", "  more", "    code", "\tcode", "> quote", "> ```", "- ```", "- # Title", " ", "-"),
    *(
        "<div>",
        "<!--",
        "-->",
        "<pre>",
        "</pre>",
        "- <!--",
        "[a](b) c",
        "[a]: b",
        "[a]:",
        "'t",
        "t'",
    ),
    *("[a\\](b]: c", "[^1]: note"),
)


def joined(parts, joint="", most=12):
    return st.lists(st.sampled_from(parts), max_size=most).map(joint.join)


def assert_leaves_are_the_parsers(text):
    assert list(leaves(text)) == list(parsed_leaves(block_tokens(text), 0))


@seed(1)
@settings(max_examples=2000)
@given(joined(LINES, "\n"))
def test_the_leaves_of_generated_text_are_the_parsers(text):
    assert_leaves_are_the_parsers(text)


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_the_leaves_of_the_manual_are_the_parsers(path):
    assert_leaves_are_the_parsers(path.read_text())


def test_a_page_may_hold_only_a_footnote():
    assert [leaf.text for leaf in leaves("\n[^1]: note\n\n    More.\n")] == ["More.\n"]


@seed(1)
@settings(max_examples=1000)
@given(joined([line for line in LINES if not line.startswith("[^")], "\n"))
def test_code_blocks_are_those_that_the_parser_finds_in_the_whole_text(text):
    assert [(block.code, block.start, block.end) for block in code_blocks(text)] == [
        (token.content, *token.map)
        for token in block_tokens(text)
        if token.type in ("fence", "code_block")
    ]


@seed(1)
@settings(max_examples=1000)
@given(
    joined(
        ("[a](b)", "[a b](c/d.md)", "[]()", *"[]()!`\\< \n", "a", "[a]: b", "    ", "~~~"), most=6
    )
)
def test_plain_links_are_taken_out_as_any_are(text):
    assert without_plain_links(text) in (None, rewrite_links(text, lambda _: ""))


@pytest.mark.parametrize("above", ["", "# [Kiln](kiln.md)\n"])
def test_a_page_is_read_the_same_with_links_that_were_found_already(above):
    body = (
        "See [cones][c].\n\n```\n[no](a.md)\n```\n\n[c]: cones.md\n[unused]: b.md\n![A\n](a.png)\n"
    )
    data = f"{above}---\ntype: Concept\n---\n{body}".encode()
    assert read_page("a.md", data, list(find_links(body))) == read_page("a.md", data)


@seed(1)
@given(joined(("heat", "Heat", "max", "_", "URLs", "2", " ", " ", ".", "é", "窯元", "ß")))
def test_words_are_counted_as_they_are_listed(text):
    assert word_counts(text) == Counter(words(text))


@seed(1)
@given(joined(("[a](b)", "[", "![c](d)", "](e)", "\n", "\n", "[[f]]", "\n[g]: h\n", "`")))
def test_a_link_has_the_line_on_which_it_starts(text):
    expected = [(3 + text.count("\n", 0, link.start), link) for link in find_links(text)]
    assert links_by_line(text, 3) == expected
