"""No verdict depends on the cache, whatever has happened to it."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from moorline.checks.verdict import judge
from moorline.opening import project_at
from moorline.repo.cache import Cache
from moorline.store import scopes
from moorline.store.run import Run
from tests.support import SCRIPTS

FOLDERS = ("a", "b", "a/c")
CONTENTS = {
    ".purpose": [
        "description: TODO\n",
        "tags: [\n",
        "description: Bakes it\n#oven: {description: Heats, path: c, uses: [#till]}\n",
        "description: Sells it\n#till: {description: Pays, file: m.py, gates: [paid]}\n",
        "description: Holds `heat()`\naspects:\n  hot: {anchors: [m.py#heat], value: 250}\n",
        "description: Cools it\naspects:\n  cold: {anchors: ['a/m.py:1-2'], supersedes: [hot]}\n",
    ],
    "m.py": [
        "def heat():\n    return 250\n",
        "# Moved down\n\ndef heat():\n    return 250\n",
        "def heat():\n    return 260\n",
        "def cool():\n    return 20\n",
    ],
    "n.py": ["def heat():\n    return 250\n", "x = 1\n"],
    "README.md": ["Bakes the bread.\n", "---\nanchors: [m.py]\n---\nOn #oven.\n"],
    "portal.yaml": ["gates: {paid: Has paid}\n", "routes: {GET /: [paid]}\n"],
}
AT_ROOT = {
    ".moorline/config.yaml": ["level: strict\n", "exclude: [b]\n", "sources: {wiki: [a/c]}\n"],
    ".moorline/wiki/p.md": ["---\ntype: Note\n---\n[q](q.md)\n", "No frontmatter\n"],
    ".moorline/wiki/q.md": ["---\ntype: Note\nanchors: [b/m.py#heat]\n---\nText\n"],
}
FILES = {f"{f}/{name}": texts for f in FOLDERS for name, texts in CONTENTS.items()} | AT_ROOT


def verdicts(repo, cold):
    found = []
    for scope in (scopes.everything, scopes.uncommitted, scopes.staged):
        with repo.project() as project:
            if cold:
                project.cache = Cache(None)
            found.append(judge(Run(project, scope(project))))
    return found


def act(repo, chance, commits):
    path = chance.choice(sorted(FILES))
    exists = (repo.path / path).exists()
    action = chance.choice(
        ["write"] * 4 + ["delete", "move", "stage", "pin", "commit", "commit", "back"]
    )
    if action == "delete" and exists:
        repo.write({path: None})
    elif action == "move" and exists and path not in AT_ROOT:
        content = (repo.path / path).read_bytes()
        repo.write({path: None}).write(
            {f"{chance.choice(FOLDERS)}/{os.path.basename(path)}": content}
        )
    elif action == "stage":
        repo.stage()
    elif action == "pin":
        repo.run("anchors", "accept", "--all")
    elif action == "commit":
        commits.append(repo.commit().git("rev-parse", "HEAD"))
    elif action == "back":
        repo.git("checkout", "-qf", "--detach", chance.choice(commits))
    else:
        repo.write({path: chance.choice(FILES[path])})


@pytest.mark.parametrize("seed", range(int(os.environ.get("MOORLINE_SEEDS", "4"))))
def test_a_warm_cache_and_none_agree_after_any_edits(repo, seed):
    chance = random.Random(seed)
    repo.write({path: chance.choice(FILES[path]) for path in chance.sample(sorted(FILES), 12)})
    repo.run("anchors", "accept", "--all")
    commits = [repo.commit().git("rev-parse", "HEAD")]
    seen = set()
    for _ in range(30):
        act(repo, chance, commits)
        warm = verdicts(repo, cold=False)
        assert warm == verdicts(repo, cold=True)
        seen.update(finding.rule for findings in warm for finding in findings)
    assert len(seen) > 2


@pytest.fixture
def warm(repo):
    files = {f"p{n}/.purpose": f"aspects:\n  a{n}: {{anchors: [m.py]}}\n" for n in range(60)}
    repo.commit({**files, "m.py": "x = 1\n"})
    expected = repo.findings("--all")
    assert len(expected) > 60
    (file,) = repo.path.glob(".git/moorline/cache/*.db")
    return repo, file, expected


@pytest.mark.parametrize(
    "damage", ["garbage", "empty", "cut", "middle", "values", "folder", "tables"]
)
def test_a_damaged_cache_changes_nothing(warm, damage):
    repo, file, expected = warm
    data = file.read_bytes()
    half = len(data) // 2
    if damage == "folder":
        shutil.rmtree(file.parent)
        file.parent.write_text("in the way")
    elif damage == "tables":
        sqlite3.connect(file).executescript("DROP TABLE keys; DROP TABLE memo;").close()
    else:
        damaged = {
            "garbage": b"not a database" * 100,
            "empty": b"",
            "cut": data[:half],
            "middle": data[:4096] + b"\xff" * half + data[4096 + half :],
            "values": data.replace(b"anchor-unpinned", b"anchor-unhinged"),
        }
        file.write_bytes(damaged[damage])
    assert repo.findings("--all") == expected
    assert repo.findings("--all") == expected


def test_a_cache_that_another_process_holds_is_done_without(warm):
    repo, file, expected = warm
    holder = sqlite3.connect(file, isolation_level=None)
    holder.execute("BEGIN IMMEDIATE")
    assert repo.commit({"notes.md": "More"}).findings("--all") == expected
    holder.close()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize("is_cold", [False, True])
def test_a_cache_that_cannot_be_written_changes_nothing(warm, is_cold):
    repo, file, _ = warm
    expected = repo.run("check", "--all").out
    repo.commit({"notes.md": "More"})
    if is_cold:
        file.unlink()
    full_disk = ["sh", "-c", 'ulimit -f 0; exec "$0" check --all', SCRIPTS / "moorline"]
    done = subprocess.run(full_disk, cwd=repo.path, capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", expected)
    assert repo.run("check", "--all").out == expected


def test_runs_at_once_on_a_cold_cache_agree(warm):
    repo, file, expected = warm
    shutil.rmtree(file.parent)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda _: repo.findings("--all"), range(6))) == [expected] * 6


def test_a_key_that_was_expected_is_found_once_it_is_put(tmp_path):
    cache = Cache(str(tmp_path))
    cache.put("kiln", 1)
    assert cache.expect(["kiln", "cone", "glaze"]) == ["cone", "glaze"]
    cache.put("cone", 2)
    cache.flush()
    assert [cache.get(key) for key in ("kiln", "cone", "glaze")] == [1, 2, None]
    cache.close()


def test_lookups_give_the_same_after_all_the_keys_were_read(repo):
    aspects = "".join(f"  a{n}: Keeps cone {n} hot.\n" for n in range(300))
    repo.commit({"old/.purpose": "description: Cools it\naspects:\n  a1: Was here.\n"})
    with project_at(str(repo.path)) as project:
        project.knowledge()
        repo.commit(
            {"old/.purpose": None, ".purpose": f"description: Fires it\naspects:\n{aspects}"}
        )
    with project_at(str(repo.path)) as project:
        knowledge = project.knowledge()
        for n in (*range(310), 1):
            paths = [document.path for document in knowledge.lookup(f"id:~a{n}")]
            assert paths == [".purpose"] * (n < 300)
