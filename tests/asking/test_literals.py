"""A question that gives a flag, a name or a phrase letter for letter, and a manual in one page."""

import pytest

from tests.asking.test_passages import passages


def headings(repo, question):
    return [passage["heading"] for passage in passages(repo, question)]


def test_a_flag_is_not_taken_for_the_word(repo):
    repo.commit(
        {
            "docs/a.md": "# Staff\n\nMore workers weave more. See `--workers-log`.\n",
            "docs/b.md": "# Settings\n\n* `--workers` sets their number.\n* `--port` the port.\n",
        }
    )
    assert headings(repo, "what do workers do?")[0] == "Staff"
    assert headings(repo, "what does --workers do?")[0] == "Settings"


@pytest.mark.parametrize(
    ("question", "heading"), [("what does c.Get do?", "Get"), ("how do I use app.Use", "Use")]
)
def test_an_everyday_word_is_a_name_after_a_dot(repo, question, heading):
    guide = "# Steps\n\nCall Use, then Get. Nothing else is needed.\n"
    reference = "# API\n\n## Get\n\nReads a header.\n\n## Use\n\nAdds a step.\n"
    repo.commit({"docs/steps.md": guide, "docs/api.md": reference})
    assert headings(repo, question)[0] == heading


def test_a_quoted_phrase_of_ordinary_words_is_found(repo):
    repo.commit(
        {
            "docs/a.md": "# Running\n\nMake sure of the thread. Ask before running.\n",
            "docs/b.md": "# Prompts\n\nIt prints: Are you\nsure?\n",
        }
    )
    assert headings(repo, 'how do I ask "are you sure" before running?')[0] == "Prompts"


def test_a_question_that_has_only_a_sign_to_go_by_fits_weakly(repo):
    repo.commit({"docs/faq.md": "# What does it do?\n\nWhat it does is weave.\n"})
    assert repo.json("ask", "what does && do?")["fit"] == "weak"


def test_a_word_is_found_with_the_digit_of_its_version(repo):
    repo.commit({"README.md": "# Login\n\nSign in with OAuth2.\n"})
    assert headings(repo, "oauth") == ["Login"]


@pytest.mark.parametrize(("paragraphs", "gives_way"), [(400, False), (4, True)])
def test_a_whole_manual_does_not_give_way_to_other_pages(repo, paragraphs, gives_way):
    sections = "".join(f"## Shuttle {n}\n\nOil the shuttle {n} times.\n\n" for n in range(3))
    rest = "## Warp\n\n" + "The warp runs along the cloth from end to end.\n\n" * paragraphs
    repo.commit({"README.md": sections + rest, "NOTES.md": "# Notes\n\nWe oil a shuttle, a bit.\n"})
    assert ("Notes" in headings(repo, "oil the shuttle")[:3]) == gives_way


@pytest.mark.parametrize(
    "question", ['how do I "turn off" logging?', "logging fails.How to end it?"]
)
def test_the_askers_own_words_are_not_sought_letter_for_letter(repo, question):
    logging = "# Logging\n\nTo disable logging, set the logging level to none.\n"
    repo.commit({"a.md": logging, "b.md": "# How to clean\n\nTurn off the oven at the end.\n"})
    assert headings(repo, question)[0] == "Logging"
