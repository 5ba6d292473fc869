import pytest

from moorline.kinds.purposes.covers import Covers
from moorline.opening import project_at
from tests.support import assert_valid

CODE = "x = 1\n"
SAID = "description: Charges cards and refunds them.\n"
ERROR = [("purpose-missing", "error")]
WARNING = [("purpose-missing", "warning")]


def missing(repo, *scope):
    return repo.verdicts(*scope, rule="purpose-missing")


@pytest.mark.parametrize(
    "cover",
    [
        {"src/pay/.purpose": SAID},
        {"src/pay/.purpose": "components:\n  till: {description: Charges}\n"},
        {"src/pay/.purpose": "description: 支付处理\n"},
        {"src/pay/.purpose": "description: Todo lists and their reminders\n"},
        {"src/pay/.purpose": "description: Billing\n"},
        {"src/pay/.purpose": "description: Invoices, refunds and receipts\n"},
        {"src/pay/.purpose": "description: 'Pay: charges, refunds and invoices'\n"},
        {"src/pay/.purpose": "description: Card readers\n", "src/pay/card.py": CODE}
        | {"src/pay/readers.py": CODE},
        {"src/pay/.purpose": "description: Auto-generated invoices are mailed from here\n"},
        {"src/pay/.purpose": "description: Fill in tax forms. TODO split this up\n"},
        {"src/pay/README.en.md": "<h1>Pay</h1><p>Charges cards</p>\n"},
        {"src/.purpose": "files:\n  - {path: pay/a.py, description: Charges cards}\n"},
        {"src/.purpose": "folders:\n  pay: Charges cards\n"},
        {"src/.purpose": "components:\n  a: {description: Bills, files: [{path: pay/a.py}]}\n"},
        {"src/pay/README.md": "# Pay\n\nCharges cards and refunds them.\n"},
        {"src/pay/readme.rst": "Pay\n===\n\nCharges cards.\n"},
        {".purpose": "components:\n  a: {description: Charges cards, file: src/pay/a.py}\n"},
        {"src/.purpose": "components:\n  a: {description: Charges cards, path: pay/}\n"},
        {"src/.purpose": "components:\n  a: {description: Charges cards, path: src/pay}\n"},
        {"src/.purpose": "components:\n  a: {description: Charges cards, files: [pay/**]}\n"},
        {"src/.purpose": "description: The shop. Cards are charged in `pay/`.\n"},
        {"src/.purpose": "components:\n  pay: {description: Charges cards}\n"},
    ],
)
def test_these_cover_a_file(repo, cover):
    assert missing(repo.write({"src/pay/a.py": CODE, **cover})) == []


@pytest.mark.parametrize(
    "cover",
    [
        {},
        {"src/pay/.purpose": ""},
        {"src/pay/.purpose": "description: 'TODO: describe this folder'\n"},
        {"src/pay/.purpose": "description: <what this folder is for>\n"},
        {"src/pay/.purpose": "description: The pay folder\n"},
        {"src/pay/.purpose": "description: 'Contains: a.py, b.py'\n"},
        {"src/pay/.purpose": "description: alpha, beta and gamma\n"},
        {"src/pay/.purpose": "files: [a.py]\ncomponents: {a: {}, b: {file: a.py}}\n"},
        {"src/pay/README.md": "# Pay things\n\n[![CI status](x.svg)](y)\n\n- a.py\n- `b.py`\n"},
        {"src/pay/README.md": "TODO: write this later\n"},
        {"src/pay/README.md": "TODO: say what this folder does and\nwhy it exists at all.\n"},
        {"src/pay/README.md": "This folder contains the following files:\n\n- a.py\n"},
        {"src/pay/.purpose": "description: todo describe this directory\n"},
        {"src/pay/.purpose": "description: Description goes here\n"},
        {"src/pay/.purpose": "description: 'Components: #till, #oven'\n"},
        {"src/pay/.purpose": "description: ChargeCard, RefundCard\n"},
        {
            "src/pay/.purpose": "description: Card, till\n",
            "src/pay/card.c": "",
            "src/pay/till.c": "",
        },
        {"src/pay/.purpose": "description: TODO\nfiles: {a.py: TODO}\n"},
        {"src/pay/.purpose": "components:\n  card-reader: {description: Card reader}\n"},
        {"src/.purpose": SAID},
        {"src/README.md": "Cards are charged in pay/.\n"},
        {"src/.purpose": "components:\n  a: {description: Runs the shop, files: ['**']}\n"},
        {"src/.purpose": "components:\n  a: {description: Runs the shop, files: ['**/*.py']}\n"},
        {"src/.purpose": "components:\n  a: {description: Runs the shop, path: .}\n"},
        {"src/.purpose": SAID + "files: [pay/a.py]\n"},
        {"src/.purpose": SAID + "components:\n  a: {description: TODO, path: pay}\n"},
        {"lib/.purpose": "components:\n  a: {description: Charges cards, path: src/pay}\n"},
    ],
)
def test_these_cover_nothing(repo, cover):
    assert missing(repo.write({"src/pay/a.py": CODE, **cover})) == ERROR


@pytest.mark.parametrize("path", ["paradigm/.paradigm/decisions", "agentic-commerce"])
def test_real_stubs_cover_nothing(corpus, path):
    with project_at(str(corpus / path)) as project:
        knowledge = project.knowledge()
        assert knowledge.entry("purpose:.")
        assert Covers(knowledge).cover_of("new.py") is None


def test_only_maintained_code_is_source(repo):
    others = [
        *(
            "tests/a.py",
            "a/test_b.py",
            "a/b_test.go",
            "a/b.spec.ts",
            "a/BTest.java",
            "docs/conf.py",
        ),
        *("benchmark/run.js", "_examples/basic/main.go", "win/check.Tests.ps1"),
        *("vendor/a.go", "a/node_modules/b.js", "a/b.min.js", "a/b_pb2.py", "dist/a.js"),
        *("a/b.json", "a/b.lock", "a/b.md", "a/b.csv", "made/a.py", "a/deep/copied.js", "old/a.py"),
    ]
    repo.write(dict.fromkeys(others, CODE))
    repo.write(
        {
            "a/z.go": "// Code generated by stringer. DO NOT EDIT.\npackage a\n",
            ".gitattributes": "made/** linguist-generated\nexamples/** -linguist-documentation\n",
            "a/.gitattributes": "copied.js linguist-vendored=true\n",
            ".moorline/config.yaml": "coverage: {exclude: old/, include: ['*.sql']}\n",
            "examples/a.py": CODE,
            "db/a.sql": "select 1",
            "src/main/java/com/example/Contest.java": "class Contest {}",
        }
    )
    expected = ["db/a.sql", "examples/a.py", "src/main/java/com/example/Contest.java"]
    assert [finding["path"] for finding in repo.findings()] == expected
    assert [finding["path"] for finding in repo.findings("--all")] == expected


def test_old_debt_is_one_warning_a_folder_and_follows_a_rename(repo):
    repo.commit({"a/one.py": "one = 1\n", "a/two.py": "two = 2\n", "b/c.py": CODE})
    assert missing(repo) == []
    assert missing(repo.write({"a/one.py": CODE, "a/two.py": "y = 2\n"})) == WARNING
    repo.commit().git("mv", "a", "moved")
    assert missing(repo, "--staged") == WARNING


@pytest.mark.parametrize(
    "edit",
    [
        {"src/.purpose": None},
        {"src/.purpose": "description: TODO\n"},
        {"src/pay/deep/a.py": None, "elsewhere/a.py": CODE},
    ],
)
def test_losing_a_cover_is_an_error(repo, edit):
    cover = "components:\n  a: {description: Charges cards, path: pay}\n"
    repo.commit({"src/.purpose": cover, "src/pay/deep/a.py": CODE, "src/pay/x.txt": ""})
    assert missing(repo.write(edit)) == ERROR


def test_each_scope_reads_its_own_snapshot(repo):
    repo.commit({"README.md": "A shop that sells bread."}).git("switch", "-qc", "topic")
    repo.stage({"a/a.py": CODE}).write({"a/.purpose": SAID})
    assert (missing(repo, "--staged"), missing(repo)) == (ERROR, [])
    repo.git("commit", "-qm", "Add")
    assert (missing(repo, "--base", "main"), missing(repo, "--all")) == (ERROR, [])


def test_all_prints_the_percentage_and_enforces_a_minimum(repo):
    repo.commit({"a/.purpose": SAID, "a/a.py": CODE, "b/a.py": CODE, "b/b.py": CODE})
    result = repo.run("check", "--all")
    assert result.code == 0
    assert "33.3% (1 of 3 source files)" in result.out
    assert_valid(repo.json("check", "--all"), "output/check")
    repo.write({".moorline/config.yaml": "coverage:\n  minimum: 50%\n"})
    assert repo.verdicts("--all") == [("coverage-low", "error"), *WARNING]


def test_an_unreadable_purpose_is_one_finding(repo):
    repo.write({"a/.purpose": "tags: [\n", "a/a.py": CODE})
    assert repo.verdicts() == [("purpose-invalid", "error")]


PURPOSE = """
    description: Bakes bread. `heat_up()` comes first, and timings are in data/times.csv.
    components:
      Oven: {description: Heats loaves, file: oven.py}
"""
OVEN = "class Oven:\n    size = 3\n    door = 1\n\ndef heat_up():\n    pass\n"


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"a/oven.py": None, "a/kiln.py": OVEN}, "oven.py, which this change renamed to a/kiln.py"),
        ({"a/data/times.csv": None}, "data/times.csv, which this change removed"),
        ({"a/oven.py": OVEN.replace("heat_up", "warm_up")}, "names `heat_up`"),
        ({"a/oven.py": OVEN.replace("Oven", "Kiln")}, "names `Oven`"),
        ({"a/oven.py": OVEN.partition("def")[0], "a/heat.py": "def heat_up(): ...\n"}, None),
        ({"a/oven.py": OVEN.replace("3", "4")}, None),
    ],
)
def test_a_purpose_that_names_what_the_change_removed(repo, edit, words):
    repo.commit({"a/.purpose": PURPOSE, "a/oven.py": OVEN, "a/data/times.csv": "1"}).write(edit)
    found = repo.findings(rule="purpose-stale")
    assert [(f["severity"], words in f["message"]) for f in found] == [("error", True)] * bool(
        words
    )
    assert repo.commit().run("check", "--all").code == 0


@pytest.mark.parametrize(
    ("naming", "edit"),
    [
        ("file: oven.py#heat_up", {"a/oven.py": OVEN.partition("def")[0]}),
        ("exports: [heat_up]", {"a/oven.py": OVEN.partition("def")[0], "b/c.py": OVEN + CODE}),
        ("tests: [tests/oven.py]", {"a/tests/oven.py": None}),
        ("files: [tests/*.py]", {"a/tests/oven.py": None}),
    ],
)
def test_a_stale_name_is_reported_in_any_field_on_its_own_line(repo, naming, edit):
    purpose = f"components:\n  kiln:\n    description: Heats loaves\n    {naming}\n"
    repo.commit({"a/.purpose": purpose, "a/oven.py": OVEN, "a/tests/oven.py": "1", "b/c.py": OVEN})
    found = repo.write(edit).findings(rule="purpose-stale")
    assert [(f["severity"], f["line"]) for f in found] == [("error", 2 if "*" in naming else 4)]


def test_fix_follows_renamed_paths_in_the_style_that_they_were_written(repo):
    purpose = """
        description: Bakes bread. We pay by a/oven.py, and keep oven.py.bak out.
        components:
          oven: {description: Heats loaves, file: ./oven.py}
          pay: {description: Takes money, path: pay}
    """
    before = repo.commit({"a/.purpose": purpose, "a/oven.py": OVEN, "a/pay/x.py": "1"}).read(
        "a/.purpose"
    )
    repo.git("mv", "a/oven.py", "a/kiln.py")
    repo.git("mv", "a/pay", "a/till")
    assert repo.run("fix").code == 0
    assert repo.read("a/.purpose") == before.replace("/oven", "/kiln").replace(
        "path: pay", "path: till"
    )
    assert repo.findings() == []


def test_a_test_of_types_needs_no_purpose(repo):
    repo.commit({"README.md": "# Kiln\n"}).write({"typings/index.test-d.ts": "expectType(1)\n"})
    assert repo.findings(rule="purpose-") == []
    assert repo.write({"typings/index.ts": "fire(1)\n"}).findings(rule="purpose-") != []


def test_a_module_of_rust_is_settled_by_following_its_file(repo):
    purpose = "description: Tests.\ncomponents:\n  lab: {description: Runs, file: ./lab.rs}\n"
    repo.commit({"a/.purpose": purpose, "a/main.rs": "mod lab;\n", "a/lab.rs": "fn run() {}\n"})
    repo.git("mv", "a/lab.rs", "a/runner.rs")
    repo.write({"a/main.rs": "mod runner;\n"}).run("fix")
    assert repo.findings() == []
