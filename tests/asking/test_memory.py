import json
import time

import pytest

from moorline.store import questions
from tests.asking.loom import TOKEN
from tests.support import assert_valid

GOLDEN = ".moorline/eval/golden.jsonl"


def wanted(repo):
    report = repo.json("audit")
    assert_valid(report, "output/audit")
    topics = ("unanswered", "often-asked", "overview")
    return [item for item in report["items"] if item["topic"] in topics]


def settle(repo, item):
    return repo.read(repo.json(*item["command"].split()[1:])["path"])


def test_an_unanswered_question_is_listed_until_its_page_is_drafted(loom):
    loom.run("ask", "What does a bobbin cost?")
    (item,) = wanted(loom)
    assert item["topic"] == "unanswered" and "“What does a bobbin cost?”" in item["message"]
    assert loom.git("status", "--porcelain", "--ignored") == ""
    assert "title: What does a bobbin cost?" in settle(loom, item)
    assert wanted(loom) == []
    assert loom.json("ask", "What does a bobbin cost?")["fit"] == "none"


def test_a_draft_that_was_accepted_unwritten_is_listed_again(loom):
    loom.run("ask", "How do I wind a bobbin?")
    drafted = loom.json(*wanted(loom)[0]["command"].split()[1:])
    loom.run("mark", drafted["id"], "active")
    (item,) = wanted(loom)
    assert "TODO" in item["message"]
    loom.replace(item["path"], "TODO", "Turn it.")
    assert wanted(loom) == []


def test_a_question_asked_three_times_in_any_wording_becomes_a_procedure(loom):
    for question in ("oiling bearings", "Bearings: oil?"):
        loom.run("ask", question)
    assert wanted(loom) == []
    loom.run("ask", "How do I oil the bearings?")
    (item,) = wanted(loom)
    page = settle(loom, item)
    assert "type: Procedure" in page and "(../../../docs/tension.md)" in page
    assert loom.findings("--all", rule="okf") == []


def test_a_question_is_erased_after_14_days(loom, monkeypatch):
    loom.run("ask", "What does a bobbin cost?")
    later = time.time() + 15 * 24 * 60 * 60
    monkeypatch.setattr(questions.time, "time", lambda: later)
    assert wanted(loom) == []
    assert b"bobbin" not in (loom.path / ".git/moorline/state/usage.db").read_bytes()


def test_a_confirmed_answer_joins_the_evaluation_file_once(loom):
    loom.run("ask", "Lubricant?")
    for page in ("docs/tension.md:1-4", "docs/tension.md", "README.md"):
        assert loom.run("ask", "Lubricant?", "--confirm", page).code == 0
    row = {"question": "Lubricant?", "expected_pages": ["docs/tension.md", "README.md"]}
    assert json.loads(loom.read(GOLDEN)) == row
    assert wanted(loom) == []
    assert loom.json("ask", "--eval", GOLDEN)["questions"] == 1
    refused = loom.run("ask", "Lubricant?", "--confirm", "nowhere.md")
    assert refused.code == 2 and "there is no page nowhere.md" in refused.err
    assert loom.run("ask", f"Is it {TOKEN}?", "--confirm", "README.md").code == 2
    assert json.loads(loom.read(GOLDEN)) == row


def test_a_correction_becomes_a_page_in_review(loom):
    saved = loom.json("ask", "oil the bearings", "--correct", "Oil them every week.")
    assert_valid(saved, "output/changes")
    assert "(../../../docs/tension.md)" in loom.read(saved["path"])
    found = loom.json("ask", "oil every week")["passages"][0]
    assert (found["entry"], found["status"]) == (saved["id"], "review")
    assert loom.run("ask", "oil", "--correct", f"Use {TOKEN}").code == 2


@pytest.mark.parametrize("tie", ["tags: [dyes]\n---\nText.", "---\nSee [the next]({next}.md)."])
def test_a_cluster_of_pages_is_offered_an_overview(repo, tie):
    def page(number):
        return f"---\ntype: Guide\ntitle: Dye {number}\n{tie.format(next=min(number + 1, 3))}\n"

    repo.commit({f".moorline/wiki/{number}.md": page(number) for number in range(3)})
    assert wanted(repo) == []
    (item,) = wanted(repo.commit({".moorline/wiki/3.md": page(3)}))
    assert "- [Dye 3](../3.md)" in settle(repo, item)
    assert wanted(repo) == []


def test_one_overview_is_drafted_once(repo):
    pages = {f".moorline/wiki/{n}.md": f"---\ntype: Guide\ntitle: {n}\n---\nText.\n" for n in "abc"}
    first = repo.commit(pages).json("promote", "page:a", "page:b", "--to", "overview")
    for again in (("page:a", "page:b"), ("page:b", "page:a", "--title", "Dyes")):
        refused = repo.run("promote", *again, "--to", "overview")
        assert refused.code == 2 and first["path"] in refused.err
    repo.replace(first["path"], "TODO: say how these pages fit together.", "See [c](../c.md).")
    assert repo.run("promote", "page:a", "page:b", "--to", "overview").code == 2
    assert repo.run("promote", "page:b", "page:c", "--to", "overview").code == 0
    repo.run("mark", first["id"], "archived")
    assert repo.run("promote", "page:a", "page:b", "--to", "overview").code == 0


def test_a_question_is_drafted_once_and_a_correction_is_filed_once(loom):
    loom.run("ask", "What does a bobbin cost?")
    command = wanted(loom)[0]["command"].split()[1:]
    path = loom.json(*command)["path"]
    assert path in loom.run(*command).err
    words = ("Every week.", "Every week.", "Every day.")
    first, again, other = (loom.json("ask", "oil the bearings", "--correct", w) for w in words)
    assert first["path"] == again["path"] != other["path"]


def test_a_page_that_is_about_todo_comments_is_no_blank(loom):
    saved = loom.json("ask", "Who owns comments?", "--correct", "TODO comments name their owner.")
    assert loom.json("ask", "comments owner")["passages"][0]["path"] == saved["path"]


@pytest.mark.parametrize("place", [":3", ":3-5", ":3:14", "#slack-threads"])
def test_a_confirmed_page_may_be_given_with_a_place_in_it(loom, place):
    assert loom.run("ask", "Lubricant?", "--confirm", "docs/tension.md" + place).code == 0
    assert json.loads(loom.read(GOLDEN))["expected_pages"] == ["docs/tension.md"]


def test_a_second_correction_supersedes_the_first_until_it_is_rejected(loom):
    def trusted():
        found = loom.json("ask", "lubricate the bearings")["passages"]
        return {each["entry"] for each in found if each["entry"] and not each["stale"]}

    first = loom.json("ask", "lubricate the bearings", "--correct", "Every week.")["id"]
    loom.run("mark", first, "active")
    second = loom.json("ask", "Lubricate the bearings?", "--correct", "Every day.")["id"]
    assert trusted() == {second}
    loom.run("mark", second, "archived")
    assert trusted() == {first}
