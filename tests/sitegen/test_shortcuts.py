"""Each quick way to make a page gives what the plain way gives."""

import random
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from pygments.lexers import get_lexer_by_name

from moorline.sitegen.pages import concepts
from moorline.sitegen.site.lexing import narrowed, openers
from tests.sitegen.support import build, contents, wiki_page

ROOT = Path(__file__).parents[2]
SOURCES = (
    "moorline/text/links.py",
    "templates/site/assets/core.js",
    "templates/site/assets/code.css",
    "templates/site/parts.html",
    "templates/github/check.yml",
    "docs/site.md",
    "pyproject.toml",
    "Makefile",
)
LANGUAGES = (
    "python pycon js ts tsx go rust c cpp csharp java kotlin php ruby swift bash console yaml toml "
    "ini html css sql postgresql make docker markdown rst diff powershell http"
)
ATOMS = (
    *(
        "a",
        "K",
        "\u212a",
        "\u017f",
        ".",
        "[^a]",
        "[^a-z\\s]",
        "[\\D_]",
        "\\w",
        "\\S",
        "[\u0130-\u0131]",
    ),
    *("^", "\\b", "$", "(?=a)", "(?<!b)", "(?:a|)", "(b|1)", "(?i:s)", "(?>a)", "(k?)\\1", "|"),
)


@pytest.mark.parametrize("language", LANGUAGES.split())
def test_a_narrowed_lexer_gives_the_same_tokens(language):
    plain, quick, chance = (
        get_lexer_by_name(language),
        get_lexer_by_name(language),
        random.Random(1),
    )
    narrowed(quick)
    for path in SOURCES:
        text = (ROOT / path).read_text()
        start = chance.randrange(len(text) // 2)
        code = text[start : start + 1500] + "\x0c é 窯"
        assert list(quick.get_tokens(code)) == list(plain.get_tokens(code))


@seed(1)
@settings(max_examples=500)
@given(
    st.lists(
        st.tuples(st.sampled_from(ATOMS), st.sampled_from(["", "", "?", "*+", "+?"])), max_size=3
    ),
    st.sampled_from([0, re.IGNORECASE, re.DOTALL]),
)
def test_a_pattern_matches_only_before_its_openers(parts, flags):
    written = "".join(f"(?:{atom}){times}" if times else atom for atom, times in parts)
    pattern = re.compile(written, flags)
    starts = {
        one for one in "aAbkKsSiI1_ \n" for rest in ("", "aa", "1k") if pattern.match(one + rest)
    }
    assert starts <= openers(pattern)


def test_most_rules_are_left_out():
    """This fails if a later Python changes the private parser of `re`."""
    assert openers(re.compile(r"\b(?:def|class)\s+|(?=@)[@!]")) == set("dDcC@!")


def test_a_page_as_the_reader_left_it_is_published_as_one_that_is_prepared(repo, monkeypatch):
    fields = (
        "",
        "tags: [clay]\nconfidence: 0.9\nstale_after: 2030-01-01T00:00:00Z\n",
        "Time-Stamp: 2020-01-01\n",
        "sources:\n  - resource: /cone-0.md\n",
        "supersededBy: /cone-0.md\n",
        '"re\\x73ource": /cone-0.md\n',
        "status: unheard-of\n",
    )
    body = "See [the first](cone-0.md), ![it](/a.png) and [[Cone 1]]."
    pages = [wiki_page(f"Cone {n}", body, more) for n, more in enumerate(fields)]
    pages.append(wiki_page("Cited", "Hot.\n\n# Citations\n\n[1] [Cones](cone-0.md)"))
    repo.commit({f".moorline/wiki/cone-{n}.md": page for n, page in enumerate(pages)})
    expected = contents(build(repo.path))
    shutil.rmtree(repo.path / ".git/moorline/cache")
    monkeypatch.setattr(concepts, "_as_read", lambda *_: None)
    assert contents(build(repo.path, repo.path / "other")) == expected
