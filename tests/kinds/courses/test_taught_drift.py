"""Lessons and variants say when the code behind them has changed, and the roster reads cleanly."""

import pytest
from playwright.sync_api import expect

from tests.sitegen.support import SMALL, text_of
from tests.support import Repo

ASKED = "question: Hot?, choices: [Very, Not], correct: A"
FILES = {
    **SMALL,
    "kiln/door.py": "SHUT = True\n",
    ".moorline/courses/heat.md": "---\nid: heat\nanchors: [kiln/door.py#SHUT]\n---\n~max-heat",
    ".moorline/courses/door.md": "---\nid: door\nanchors: [kiln/door.py#SHUT]\n---\nShut it.",
    ".moorline/courses/q.yaml": f"""
        id: q
        questions:
          - {{id: a, {ASKED}, anchors: [kiln/heat.py#MAX_HEAT], variants: [{{id: b, {ASKED}}}]}}
          - {{anchors: [kiln/heat.py#MAX_HEAT], variants: [{{id: c, {ASKED}}}, {{id: d, {ASKED}}}]}}
          - {{id: e, {ASKED}}}
    """,
    ".claude/agents/potter.md": (
        "---\nname: potter\ntools: Read, Grep, Glob, WebFetch\n"
        rf"description: Throws pots.\n\nSplits on `\n` in C:\new. {'More. ' * 30} Glazes too."
        "\n---\nWork.\n"
    ),
}


@pytest.fixture(scope="module")
def kiln(build, tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("kiln") / "repo", FILES)
    assert repo.run("anchors", "accept", "--all").code == 0
    return build(repo.write({"kiln/heat.py": "MAX_HEAT = 1500\n"}).path)


def test_a_lesson_is_not_intact_while_a_rule_that_it_teaches_has_drifted(kiln):
    said = text_of(kiln / "lessons/heat.html")
    assert "rule drifted" in said
    assert "It teaches ~max-heat, whose code has changed" in said
    assert "code intact" not in said
    assert "code intact" in text_of(kiln / "lessons/door.html")


def test_a_lesson_says_that_a_rule_which_it_teaches_is_disputed(build, repo):
    repo.commit(FILES).run("mark", "~max-heat", "disputed", "--reason", "too hot")
    said = text_of(build(repo.path) / "lessons/heat.html")
    assert "rule disputed" in said and "It teaches ~max-heat, which someone has disputed" in said


def test_a_variant_has_the_anchors_of_its_question(kiln):
    boxes = (kiln / "quizzes/q.html").read_text().split("<fieldset")[1:]
    assert ["has drifted" in box for box in boxes] == [True, True, True, True, False]


def test_the_roster_filters_by_description_and_tools(visit, kiln):
    assert r"Throws pots. Splits on \n in C:\new." in text_of(kiln / "agents/potter.html")
    tab = visit(kiln, "agents/index.html")
    for words, count in (("glazes webfetch", 1), ("weaves", 0)):
        tab.fill("[data-ml-table] input", words)
        expect(tab.locator("tbody tr:visible")).to_have_count(count)
