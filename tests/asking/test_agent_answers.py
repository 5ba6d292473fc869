"""An answer and its citations are read in the forms in which agents write them."""

import pytest

from tests.asking.loom import OIL, submitted

PATH = "docs/tension.md"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Oil it [1-3]. Often [1–2]. Now [1; 3].", "Oil it. [1][2][3] Often. [1][2] Now. [1][3]"),
        ("Grades are [1-9].", "Grades are [1-9]. [unsupported]"),
        ("Grades are [1-3].", "Grades are [1-3]. [unsupported]"),
        ("Pick one [1-2] for the mode [2].", "Pick one [1-2] for the mode. [2]"),
        ("Oil parts (gears, etc.) once [1].", "Oil parts (gears, etc.) once. [1]"),
        ("Call oil(...) for SELECT t.* FROM t [1].", "Call oil(...) for SELECT t.* FROM t. [1]"),
        (f"Oil it [1].\n\n[1] {PATH} says more.", f"Oil it. [1]\n\n{PATH} says more. [1]"),
        (f"Oil it. [1]\n\nSources:\n[1] /srv/loom/{PATH} line 9", "Oil it. [1]"),
        ("Oil it ([1]). Often [1], [2].", "Oil it. [1] Often. [1][2]"),
        ("Oil it. [1], [2] Or not.", "Oil it. [1][2] Or not. [unsupported]"),
        ("Call oil([1]).", "Call oil([1]). [unsupported]"),
        ("每月加油【1】。", "每月加油。 [1]"),
        ("**Never oil it.** Oil it [1].", "**Never oil it.** [unsupported] Oil it. [1]"),
        ("**Oil it. [1]** (Or not.) Do [2].", "**Oil it.** [1] (Or not.) [unsupported] Do. [2]"),
        ('It says "oil." [1] Never do.', 'It says "oil." [1] Never do. [unsupported]'),
        ("Oil cans etc. for approx. a day [1].", "Oil cans etc. for approx. a day. [1]"),
        (
            "| Part | When |\n|---|---|\n| Bearings [1] | Monthly |\n| Reed | Now |",
            "| Part | When |\n|---|---|\n| Bearings | Monthly [1] |\n| Reed | Now [unsupported] |",
        ),
        (f"Oil it. [1]\n\nSources:\n[1] {PATH}:9\n- [2] `{PATH}`", "Oil it. [1]"),
        (f"Oil it.[^1]\n\n[^1]: {PATH}: “{OIL}”", "Oil it. [1]"),
    ],
)
def test_each_claim_gets_its_own_citations(loom, written, shown):
    assert submitted(loom, written, *[(PATH, OIL)] * 3)["answer"]["text"] == shown


@pytest.mark.parametrize("path", ["{}/" + PATH, PATH + "#oil", PATH + "#L9-L10", PATH + ":9–10"])
def test_a_path_may_be_absolute_or_name_a_place(loom, path):
    outcome = submitted(loom, "Oil it [1].", (path.format(loom.path), OIL))
    (citation,) = outcome["answer"]["citations"]
    assert (citation["path"], citation["start"]) == (PATH, 9)


@pytest.mark.parametrize("form", ["“{}”", '"{}."', "{}.", "... {} …"])
def test_the_marks_around_a_quotation_are_no_part_of_it(loom, form):
    words = "bearings take mineral oil"
    (citation,) = submitted(loom, "Oil it [1].", (PATH, form.format(words)))["answer"]["citations"]
    assert (citation["verified"], citation["quote"]) == (True, words)


def test_a_dot_that_stands_alone_is_a_word(loom):
    (citation,) = submitted(loom, "Do [1].", (PATH, "bearings take ."))["answer"]["citations"]
    assert not citation["verified"]
