"""What is dead before Moorline arrives: in `check --all`, `audit` and `init`."""

import random
import shutil

import pytest

from moorline.mentions.standing import dead_everywhere
from tests.mentions.scenes import MANIFESTS
from tests.support import Repo

OVEN = "class Oven:\n    def fire(self): ...\n\n    def next(self): ...\n\n\ndef mix_glaze(): ...\n"
API = "## `Oven`\n\n* `.fire()`\n* `.next()`\n\n`mix_glaze`, `never_ours`. [More](more.md)\n"


@pytest.fixture
def stale(repo):
    repo.commit({**MANIFESTS, "kiln/oven.py": OVEN, "docs/api.md": API})
    return repo.commit({"kiln/oven.py": "class Oven:\n    def fire(self):\n        next(self)\n"})


def dead_references(repo):
    return [item for item in repo.json("audit")["items"] if item["topic"] == "dead-reference"]


def test_the_audit_names_the_commit_and_puts_the_most_certain_first(stale):
    commit, day = stale.git("log", "-1", "--format=%H %cs").split()
    stale.commit({"kiln/other.py": "x = 1\n"})
    killed = f"is gone: commit {commit[:10]} ({day}) removed the"
    assert [(item["message"], item["since"]) for item in dead_references(stale)] == [
        (f"line 4: `next` {killed} method `Oven.next` from kiln/oven.py", day),
        (f"line 6: `mix_glaze` {killed} function `mix_glaze` from kiln/oven.py", day),
        ("line 6: the link to more.md leads nowhere", ""),
    ]


def test_init_lists_the_same(stale):
    assert [dead["name"] for dead in stale.json("init", "--dry-run")["dead"]][:2] == [
        "next",
        "mix_glaze",
    ]
    assert "docs/api.md:4\n    `next` is gone: commit" in stale.run("init", "--dry-run").out


def test_a_shallow_clone_lists_what_needs_no_history(stale, tmp_path):
    stale.git("clone", "-q", "--depth=1", stale.path.as_uri(), str(tmp_path / "shallow"))
    shallow = Repo(tmp_path / "shallow")
    assert [item["since"] for item in dead_references(shallow)] == ["", ""]
    assert shallow.findings("--all", rule="mention-") == stale.findings("--all", rule="mention-")


@pytest.mark.parametrize(
    ("config", "severities"),
    [
        ("level: strict", ["warning"] * 2),
        ("rules: {mention-gone: error}", ["error"] * 2),
        ("rules: {mention-gone: 'off'}", []),
    ],
)
def test_old_findings_block_only_on_request(stale, config, severities):
    stale.commit({".moorline/config.yaml": config})
    found = stale.findings("--all", "--strict", rule="mention-")
    assert [finding["severity"] for finding in found] == severities
    assert stale.write({"kiln/oven.py": "class Oven: ...\n"}).findings(rule="mention-")[1:] == []


def test_a_page_that_cannot_be_read_is_named(repo):
    repo.commit({"docs/big.md": "word " * 1_000_000})
    (found,) = repo.findings("--all", rule="mention-")
    assert (found["path"], found["severity"]) == ("docs/big.md", "warning")
    assert "4 MiB" in found["message"]


VERSIONS = {
    "kiln/oven.py": [OVEN, "from kiln.box import Box\nclass Oven(Box): ...\n", "x = 1\n"],
    "kiln/box.py": ["class Box: ...\n", "class Box(dict): ...\n", "class Box:\n    next = 1\n"],
    "docs/more.md": ["# More\n", "# Less\n"],
    "scripts/fire.sh": ["echo\n"],
    "Makefile": ["bisque:\n\techo\n", "other:\n\techo\n"],
    ".gitignore": ["scripts/\n"],
    "docs/api.md": [API, "[More](more.md#more) `Oven.next`\n"],
    "AGENTS.md": ["`scripts/fire.sh`, `make bisque`\n\n```py\nfrom kiln.oven import Oven\n```\n"],
}


def test_a_warm_cache_gives_the_same_findings_as_none(repo):
    chance, seen = random.Random(13), set()
    repo.commit({**MANIFESTS, **{path: texts[0] for path, texts in VERSIONS.items()}})
    for _ in range(25):
        path = chance.choice(sorted(VERSIONS))
        is_removed = (repo.path / path).exists() and chance.random() < 0.25
        repo.write({path: None if is_removed else chance.choice(VERSIONS[path])})
        if chance.random() < 0.5:
            repo.commit()
        warm = repo.findings("--all", rule="mention-")
        shutil.rmtree(repo.path / ".git/moorline/cache")
        assert repo.findings("--all", rule="mention-") == warm
        seen.update(finding["message"] for finding in warm)
    assert len(seen) > 3


def test_a_file_that_a_mirror_left_out_does_not_stop_the_search(stale):
    stale.commit({"kiln/table.json": "[1, 2, 3]"})
    blob = stale.git("rev-parse", "HEAD:kiln/table.json")
    (stale.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with stale.project() as project:
        dead = dead_everywhere(project.knowledge(project.head()))
    assert [found.mention.name for found in dead] == ["next", "more.md"]
    stale.commit({"kiln/table.json": None})
    assert [bool(item["since"]) for item in dead_references(stale)] == [True, True, False]


def test_a_local_clone_of_a_partial_clone_is_searched(stale, tmp_path):
    stale.git("config", "uploadpack.allowFilter", "true")
    mirror, clone = str(tmp_path / "mirror"), tmp_path / "clone"
    stale.git("clone", "-q", "--bare", "--filter=blob:limit=4m", stale.path.as_uri(), mirror)
    stale.git("clone", "-q", mirror, str(clone))
    assert list(clone.glob(".git/objects/pack/*.promisor"))
    assert dead_references(Repo(clone)) == dead_references(stale)


def test_a_script_that_moves_among_the_tests_takes_no_name_away(repo):
    script = 'import logging.config\n\nlogging.config.dictConfig({"disable_old_loggers": False})\n'
    page = '```python\nlogging.config.dictConfig({"disable_old_loggers": False})\n```\n'
    repo.commit({**MANIFESTS, "typing_examples.py": script, "docs/logging.md": page})
    repo.stage({"typing_examples.py": None, "tests/typing/api.py": script})
    assert repo.findings(rule="mention-") == []
    assert dead_references(repo.commit()) == []


def test_a_setting_that_only_a_new_test_still_names_is_gone(repo):
    code = 'import os\n\nDOOR = os.environ.get("KILN_DOOR")\n'
    repo.commit({**MANIFESTS, "kiln/oven.py": code, "docs/api.md": "Set `KILN_DOOR`.\n"})
    test = 'def test_ignored(monkeypatch):\n    monkeypatch.setenv("KILN_DOOR", "1")\n'
    repo.commit({"kiln/oven.py": "DOOR = None\n", "tests/test_oven.py": test})
    (dead,) = dead_references(repo)
    assert "`KILN_DOOR` is gone" in dead["message"]


@pytest.mark.parametrize(
    ("option", "sort"), [("--depth=1", "shallow"), ("--filter=blob:none", "partial")]
)
def test_init_says_when_the_clone_hides_history(stale, tmp_path, option, sort):
    stale.commit({"docs/more.md": "# More\n"}).git("config", "uploadpack.allowFilter", "true")
    stale.git("clone", "-q", option, stale.path.as_uri(), str(tmp_path / "cut"))
    said = Repo(tmp_path / "cut").run("init", "--dry-run").out
    assert f"This clone is {sort}" in said
    assert "No stale mention" not in said


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("`mocha kiln/gas/valve.js`", 1),
        ("`mocha --fgrep kiln/gas/valve.js`", 0),
        ("```python\nfrom kiln.burner import Burner\n```\n", 1),
        ("```python\nfrom kiln.burner import MyBurner\n```\n", 0),
    ],
)
def test_a_pattern_and_an_import_to_fill_in_are_not_dead(repo, page, count):
    repo.commit({**MANIFESTS, "AGENTS.md": page})
    assert len(repo.findings("--all", rule="mention-")) == count


def test_a_link_whose_text_is_its_path_is_one_dead_name(repo):
    repo.commit(
        {"AGENTS.md": "See [`kiln/fan.py`](./kiln/fan.py).\n", "kiln/fan.py": "", **MANIFESTS}
    )
    repo.commit({"kiln/fan.py": None})
    assert [dead["name"] for dead in repo.json("init", "--dry-run")["dead"]] == ["./kiln/fan.py"]


def test_a_page_in_an_ignored_folder_may_be_built_although_its_ending_is_allowed(repo):
    page = "See [the settings](config/all.md) and [more](notes/more.md).\n"
    repo.commit({".gitignore": "*\n!*.*\n!*/\ndocs/config\n", "docs/guide.md": page})
    found = repo.findings("--all", rule="mention-")
    assert [f["message"] for f in found] == ["the link to notes/more.md leads nowhere"]
