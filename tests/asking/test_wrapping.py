"""A saved answer outlives a new wrapping of its source, and no other change to it."""

import json
from textwrap import fill

import pytest

from tests.asking.loom import ID, OIL, submitted

WORDS = f"Stop the loom before you do any work on it. {OIL} Wipe off what runs out of them."


def page(width, words=WORDS, first="", rest=""):
    wrapped = fill(words, width, initial_indent=first, subsequent_indent=rest)
    return f"Care\n====\n\nRead this.\n\n{wrapped}\n\nThat is all.\n"


def save(repo, path, text, quote=OIL):
    repo.commit({path: text})
    assert submitted(repo, "Monthly. [1]", (path, quote), saves=True)["saved"]
    assert repo.run("mark", ID, "active").code == 0
    repo.commit()


def drifts(repo):
    return [finding["entry"] for finding in repo.findings("--all", rule="anchor-drifted")] == [ID]


@pytest.mark.parametrize(
    ("path", "first", "rest"),
    [("a.md", "", ""), ("a.md", "> ", "> "), ("a.md", "- ", "  "), ("a.rst", ".. note:: ", "   ")],
)
@pytest.mark.parametrize(("before", "after"), [(30, 200), (200, 30), (44, 60)])
def test_a_new_wrapping_is_no_drift_and_a_later_edit_is(repo, path, first, rest, before, after):
    save(repo, path, page(before, WORDS, first, rest))
    repo.write({path: page(after, WORDS, first, rest)})
    assert not drifts(repo) and repo.run("check").code == 0
    assert not any(each["stale"] for each in repo.json("ask", "oil the bearings")["passages"])
    repo.run("fix")
    assert repo.commit().findings("--all", rule="anchor") == []
    assert drifts(repo.replace(path, "month", "week"))


@pytest.mark.parametrize(
    "changed",
    [
        page(60, WORDS.replace("month", "week")),
        page(60, WORDS.replace("it. The", "it. It is untrue that: The")),
        page(60, WORDS.replace("month", "week")) + "\n" + fill(WORDS, 70),
    ],
)
def test_an_edit_under_a_new_wrapping_is_drift(repo, changed):
    save(repo, "a.md", page(30))
    assert drifts(repo.write({"a.md": changed}))


@pytest.mark.parametrize("path", ["a.md", "a.rst"])
def test_the_line_breaks_of_an_example_count(repo, path):
    save(repo, path, "Run::\n\n    oil the bearings\n    rm cans\n", "oil the bearings")
    assert drifts(repo.replace(path, "bearings\n    rm", "bearings rm"))


def test_a_pin_from_an_earlier_release_still_compares_lines(repo):
    save(repo, "a.md", page(30))
    (file,) = (repo.path / ".moorline/pins").iterdir()
    pin = json.loads(file.read_text())
    del pin["parts"][0]["tokens"]
    file.write_text(json.dumps(pin))
    assert pin["scheme"] == 1 and not drifts(repo.commit())
    assert drifts(repo.write({"a.md": page(60)}))


@pytest.mark.parametrize(
    ("path", "text", "old", "new"),
    [
        ("a.md", "oil the bearings  \nrm cans", "  \n", " "),
        ("a.md", "oil the bearings\\\nrm cans", "\n", " "),
        ("a.md", "oil the bearings with `a    b`", "    ", " "),
        ("a.md", "oil the bearings if size\n    > 100", "\n    >", ""),
        ("a.md", "> [!WARNING]\n> oil the bearings", "\n>", ""),
        ("a.md", "!!! note\n    ```\n    if a:\n      oil the bearings\n    ```", "  oil", "oil"),
        ("a.md", "{{< highlight sh >}}\nrm cans\noil the bearings", "\noil", " oil"),
        ("a.rst", "oil the bearings if size\n> 100", "\n>", ""),
        ("a.rst", ".. csv-table::\n\n   oil the bearings, no\n   a, yes", "\n   a", " a"),
    ],
)
def test_a_line_break_or_a_margin_that_has_a_meaning_counts(repo, path, text, old, new):
    save(repo, path, text + "\n", "oil the bearings")
    assert drifts(repo.write({path: text.replace(old, new) + "\n"}))
