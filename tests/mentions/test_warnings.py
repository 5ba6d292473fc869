"""A finding that is in doubt, or has only half of its proof, warns and does not block."""

import pytest

from tests.mentions.scenes import judged

ARGUMENTS = "class Arguments(TypedDict):\n    check_same_thread: bool\n    busy_timeout: int\n"
STRANGERS = "```yaml\nmount_path: a\nsub_path: b\n{}: 1\ncheck_same_thread: no\n```\n"


@pytest.mark.parametrize(
    ("page", "name", "others", "severity", "doubt"),
    [
        ("Set `check_same_thread`.", "docs/a.md", {}, "error", ""),
        ("Set `check_same_thread`.", "docs/pt-BR/a.md", {}, "warning", ""),
        (
            "Set `check_same_thread`.",
            "docs/a.md",
            {"tests/test_a.py": "connect(check_same_thread=False)\n"},
            "warning",
            "tests/test_a.py still uses it",
        ),
        (STRANGERS.format("busy_timeout"), "docs/a.md", {}, "error", ""),
        (
            STRANGERS.format("host_path"),
            "docs/a.md",
            {},
            "warning",
            "the names around it are not from kiln/db.py",
        ),
    ],
)
def test_a_finding_that_is_in_doubt_only_warns(repo, page, name, others, severity, doubt):
    after = {"kiln/db.py": ("    check_same_thread: bool\n", "")}
    (found,) = judged(repo, page, {"kiln/db.py": ARGUMENTS, **others}, after, name)
    assert found["severity"] == severity
    assert found["message"].partition("still be right, since ")[2] == doubt


@pytest.mark.parametrize(
    ("instead", "severity"), [("Packet['properties']", "warning"), ("{}", "error")]
)
def test_fields_may_have_given_way_to_the_type_of_a_dependency(repo, instead, severity):
    manifest = '{"name": "pots", "dependencies": {"clay": "1"}}'
    code = (
        "import { Packet } from 'clay'\nexport interface Options {\n  will: { topicAlias: 1 }\n}\n"
    )
    before, after = (
        {"package.json": manifest, "a.ts": code},
        {"a.ts": ("{ topicAlias: 1 }", instead)},
    )
    assert [f["severity"] for f in judged(repo, "Set `topicAlias`.", before, after)] == [severity]


EMITS = "function fail(link) {\n  link.emit('authError')\n}\n"
PASSES = "import clay\nclay.get(allow_redirects=True)\n"


@pytest.mark.parametrize(
    ("page", "path", "code", "count"),
    [
        ("It keeps an authError.", "a.js", "let authError = null\n", 1),
        ("It emits authError then.\n<!-- moorline: ignore authError -->", "a.js", EMITS, 0),
        ("See https://example.org/authError.", "a.js", EMITS, 0),
        ("The event authError was removed.", "a.js", EMITS, 0),
        ("- `link_each`: links each file", "kiln/a.py", "# One of link_each or copy.\n", 1),
        ("Unlike `link_each`, it copies.", "kiln/a.py", "# One of link_each or copy.\n", 0),
        ("- `allow_redirects`: follows them", "kiln/a.py", PASSES, 0),
        ("Pass `--total-size`.", "completions/kiln.fish", "kiln_flag --total-size\n", 1),
        ("Run `du --total-size`.", "completions/kiln.fish", "kiln_flag --total-size\n", 0),
    ],
)
def test_a_name_with_half_a_proof_is_a_warning(repo, page, path, code, count):
    found = judged(repo, page, {path: code}, {path: None})
    assert [finding["severity"] for finding in found] == ["warning"] * count


FUNCTION = "def mix_glaze(): ...\n"
TABLE = "- `DATABASE_URL`\n- `REDIS_URL`\n- `SMTP_HOST`\n- `REPORT_TOKEN`\n"
READ = {"kiln/b.py": "os.getenv('DATABASE_URL'), os.getenv('REDIS_URL'), os.getenv('SMTP_HOST')\n"}


@pytest.mark.parametrize(
    ("name", "page", "path", "code", "severities"),
    [
        ("a.md", "`kiln test --maxfail=3`", "kiln/a.py", "run(['pytest', '--maxfail=1'])\n", []),
        ("a.md", "Give git `--no-merges`.", "kiln/a.py", "run('git log --no-merges')\n", []),
        ("a.md", "`kiln --add-shell`", "kiln/a.py", "# Typer adds --add-shell.\n", ["warning"]),
        ("a.md", "`mix_glaze()` no longer blocks.", "kiln/a.py", FUNCTION, ["error"]),
        ("a.md", TABLE, "kiln/a.py", "os.getenv('REPORT_TOKEN')\n", ["error"]),
        ("a.md", "`mix_glaze()`", "kiln/experiments/a.py", FUNCTION, ["error"]),
        ("a.md", "`mix_glaze()`", "experiments/a.py", FUNCTION, []),
        ("packages/i18n/README.md", "`mix_glaze()`", "kiln/a.py", FUNCTION, ["error"]),
        ("docs/gen-AI/a.md", "`mix_glaze()`", "kiln/a.py", FUNCTION, ["error"]),
        ("i18n/sv/a.md", "`mix_glaze()`", "kiln/a.py", FUNCTION, ["warning"]),
        (".claude/skills/db-migration/SKILL.md", "`mix_glaze()`", "kiln/a.py", FUNCTION, ["error"]),
    ],
)
def test_an_exception_reaches_no_further_than_its_reason(repo, name, page, path, code, severities):
    found = judged(repo, page, {path: code, **READ}, {path: "x = 1\n"}, name)
    assert [finding["severity"] for finding in found] == severities


@pytest.mark.parametrize(("original", "severity"), [("guide.md", "warning"), ("a.md", "error")])
def test_a_page_beside_its_original_is_a_translation_by_its_ending(repo, original, severity):
    before = {"kiln/a.py": "def mix_glaze(): ...\n", f"docs/{original}": "A guide.\n"}
    (found,) = judged(repo, "`mix_glaze`", before, {"kiln/a.py": "\n"}, "docs/guide-bn.md")
    assert found["severity"] == severity


def test_subcommands_may_have_gone_with_their_type_to_a_dependency(repo):
    manifest = '[package]\nname = "kiln"\n[dependencies]\n'
    code = "struct Upload(Server);\n#[derive(Parser)]\nenum Server {\n    Quetz,\n}\n"
    before = {"Cargo.toml": manifest, "src/opt.rs": code}
    after = {"Cargo.toml": manifest + 'sender = "1"\n', "src/opt.rs": "use sender::Upload;\n"}
    (found,) = judged(repo, "Run `kiln upload quetz`.", before, after)
    assert found["severity"] == "warning"
    assert found["message"].endswith("a type that src/opt.rs defined now comes from sender")


def test_a_release_that_removes_support_tells_of_the_removal(repo):
    before, after = {"kiln/a.py": "def mix_glaze(): ...\n"}, {"kiln/a.py": "\n"}
    assert judged(repo, "Kiln 4 removes support for `mix_glaze`.", before, after) == []
