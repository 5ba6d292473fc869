"""Which claims an answer makes, and whether their quotations are true."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moorline.asking.citations import claims_in
from tests.asking.loom import OIL, QUESTION, reply, submitted
from tests.models.scripted import scripted


@pytest.mark.parametrize(
    ("path", "quote", "lines"),
    [
        ("docs/a.md", "never run it above 250 picks", (1, 2)),
        ("./docs/a.md:1-2", "It’s in the manual, with `care`", (3, 3)),
        ("src/loom.py", "def weave():\n  return 250", (5, 6)),
        ("docs/zh.md", "织布机的张力", (3, 3)),
        ("docs/a.md", "run it above 25", None),
        ("docs/a.md", "run it ... 250 picks", None),
        ("docs/a.md", "safe at 3.5 metres", None),
        ("docs/a.md", "It is unsafe at 3", None),
        ("docs/a.md", "Never", None),
        ("README.md", "never run it above", None),
        ("../repo/docs/a.md", "never run it above", None),
    ],
)
def test_a_quotation_must_be_in_its_file_word_for_word(loom, path, quote, lines):
    page = "**Never** run it\nabove 250 picks. It is unsafe at 3.5 metres.\n"
    loom.write({"docs/a.md": page + "> It's in [the manual](zh.md), with care.\n"})
    (citation,) = submitted(loom, "So it is. [1]", (path, quote))["answer"]["citations"]
    assert ((citation["start"], citation["end"]) if citation["verified"] else None) == lines


def test_each_sentence_of_an_agent_s_answer_needs_its_own_citation(loom):
    written = (
        "## Oil\n\nOil monthly, e.g. in May [1]. Use `cans[1]`. It is\nmineral. [1, 2]\n\n"
        '- It says "take olive oil daily" [1]\n- It says "take mineral oil" [1]\n\n'
        "```sh\noil. now\n```\nAsk me [3]."
    )
    assert submitted(loom, written, ("docs/tension.md", OIL))["answer"]["text"] == (
        "## Oil\n\nOil monthly, e.g. in May. [1] Use `cans[1]`. [unsupported] It is\nmineral. [1]"
        '\n\n- It says "take olive oil daily" [unsupported]\n- It says "take mineral oil" [1]\n\n'
        "```sh\noil. now\n```\nAsk me. [unsupported]"
    )


@settings(max_examples=150)
@given(st.text(alphabet='ab .!\n"`-#。', min_size=1, max_size=60).filter(str.strip))
def test_splitting_an_answer_loses_no_text(answer):
    assert "".join(part.text for part in claims_in(answer)).split() == answer.split()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Read sys.argv[1] for it.", "Read sys.argv[1] for it. [unsupported]"),
        ("Read sys.argv[1].", "Read sys.argv[1]. [unsupported]"),
        ("Read argv[1] for it.", "Read argv[1] for it. [unsupported]"),
        ("Read grades[0].", "Read grades[0]. [unsupported]"),
        ("Read cans[1].", "Read cans[1]. [unsupported]"),
        ("Read grades[1]. [1]", "Read grades[1]. [1]"),
        ("Read f(x)[1][^1].", "Read f(x)[1]. [1]"),
        ("Open [80, 443] [1].", "Open [80, 443]. [1]"),
        ("Oil it monthly[1].", "Oil it monthly. [1]"),
        ("It runs on macOS[1].", "It runs on macOS. [1]"),
        ("It uses Node.js[1].", "It uses Node.js. [1]"),
        ("Oil it monthly[1], by hand.", "Oil it monthly, by hand. [1]"),
        ("Oil it monthly[1] by hand[1].", "Oil it monthly by hand. [1]"),
        ("Use `oil`[1] monthly.", "Use `oil` monthly. [1]"),
        ("每月上油[1]。", "每月上油。 [1]"),
    ],
)
def test_a_subscript_is_no_citation(loom, written, shown):
    loom.write({"docs/a.md": "The oil is in cans[1] now.\n"})
    assert submitted(loom, written, ("docs/a.md", "oil is in cans[1]"))["answer"]["text"] == shown


def test_a_provider_s_claim_keeps_its_subscripts(loom):
    claim = "Read the oil from sys.argv[1] and grades[0]."
    with scripted(reply((OIL, claim), (OIL, "Oil it monthly[1]."))) as server:
        shown = loom.run("ask", QUESTION, "--answer", env=server.env).out
    assert shown.startswith(f"{claim} [1] Oil it monthly. [1]\n")


@pytest.mark.parametrize(
    ("source", "quote", "holds"),
    [
        ("Set the size to 2*3 units now.", "Set the size to 23 units now", False),
        ("Set the size to 2*3 units now.", "Set the size to 2*3 units now", True),
        ("Set the size to 2*3 units now.", "Set the size to 2", False),
        ("Set the size to 23 units now.", "Set the size to 2*3 units now", False),
        ("Set the size to 2*3*4 units.", "Set the size to 234 units", False),
        ("Set the size to 10⁶ units.", "Set the size to 106 units", False),
        ("Then run rm *.tmp and *.bak here.", "run rm .tmp and .bak", False),
        (r"Look in C:\temp for it.", "Look in C:temp for it", False),
        (r"Look in C:\temp\\\*.log for it.", r"Look in C:\temp\*.log for it", True),
        ("**Never *ever*\nrun** it fast.", "Never ever run it fast", True),
        (" * Heats it.\n *\n * Never call twice.", "Heats it. Never call twice", True),
        ("Put it in **.env** or **/etc/kiln** now.", "Put it in .env or /etc/kiln now", True),
        ("Put it in *.env* always.", "Put it in .env always", True),
        ("Match **/build/** and so on.", "Match /build/ and so on", False),
        ("请使用API**密钥**进行认证", "请使用API密钥进行认证", True),
        ("***Never** run* it fast.", "Never run it fast", True),
        ("**Never run** it too fast.", "run** it too fast", True),
        ("/** Oil the\n * bearings well. */", "Oil the bearings well", True),
        ("请**不要**运行织布机。", "请不要运行织布机", True),
        ("Le café coûte trois euros.".encode("latin-1"), "Le café coûte trois euros.", True),
    ],
)
def test_a_quotation_may_leave_out_markup_but_no_sign(loom, source, quote, holds):
    (loom.path / "docs/a.md").write_bytes(source if isinstance(source, bytes) else source.encode())
    (citation,) = submitted(loom, "So. [1]", ("docs/a.md", quote))["answer"]["citations"]
    assert citation["verified"] == holds


@pytest.mark.parametrize(
    ("path", "source", "quote", "holds"),
    [
        ("a.md", "Use the _blue_ or __red\none__ now.", "Use the blue or red one now", True),
        ("a.md", "Set max_heat_now to two.", "Set maxheatnow to two", False),
        ("a.md", "Call `__init__` first of all.", "Call init first of all", False),
        ("a.py", "def __init__(self): pass", "def init(self): pass", False),
        ("a.md", "See the [belt guide][BG] now.\n\n[bg]: b.md", "See the belt guide now", True),
        ("a.md", "See the [belt guide] now.\n\n[belt guide]: b", "See the belt guide now", True),
        ("a.md", "Run loom [FILE][MODE] now.", "Run loom FILE now", False),
        ("a.md", 'See [the shop](b.md "Shop") now.', "See the shop now", True),
        ("a.md", "Press <kbd>Esc</kbd> to stop.", "Press Esc to stop", True),
        ("a.md", "It is <del>not</del> safe now.", "It is not safe now", False),
        ("a.rst", "See `the shop\n<https://example.com>`_ now.", "See the shop now", True),
        ("a.rst", "Wax the :class:`Shuttle` now.", "Wax the Shuttle now", True),
        ("a.rst", "Wax the :py:class:`~loom.Shuttle` now.", "Wax the Shuttle now", True),
        ("a.rst", "Read :ref:`the guide <wax>` now.", "Read the guide now", True),
        ("a.rst", "Use 10 :sup:`6` units now.", "Use 10 6 units now", False),
        ("a.md", "It is safe to run now.", "It is <b never at all> safe to run", False),
        ("a.md", "It is safe to run now.", 'It is [safe](x "on Sundays") to run', False),
        ("a.md", "Set debug to true now.", "Set __debug__ to true", False),
        ("a.md", "```\nif __name__ == x: go()\n```", "if name == x: go()", False),
        ("a.md", "Do:\n\n    cp -r <a> <b> /srv/now", "cp -r /srv/now", False),
        ("a.rst", "It is safe to run now.", "It is :never:`safe` to run", False),
        ("a.rst", "Remove :file:`~/.cache` first.", "Remove ~/.cache first", True),
        ("a.rst", "Remove :file:`~/.cache` first.", "Remove /.cache first", False),
        ("a.rst", "Test :code:`!ready` first.", "Test ready first", False),
        ("a.rst", "Run :samp:`git reset <file>` first.", "Run git reset first", False),
        ("a.rst", "It is :strike:`not` safe now.", "It is not safe now", False),
    ],
)
def test_a_quotation_may_be_as_its_format_shows_it(loom, path, source, quote, holds):
    (citation,) = submitted(loom.write({path: source}), "So. [1]", (path, quote))["answer"][
        "citations"
    ]
    assert citation["verified"] == holds


def test_a_quotation_of_one_word_is_called_too_short(loom):
    (citation,) = submitted(loom, "Oil. [1]", ("docs/tension.md", "oil"))["answer"]["citations"]
    assert "too short" in citation["problem"]
