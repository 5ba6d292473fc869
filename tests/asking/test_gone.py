"""When a passage is stale for a name that the code has lost."""

from tests.support import Repo, execute

FIRE = "def fire_kiln():\n    return 900\n"
FILES = {
    "README.md": "# Glaze\n\nCall `mix_glaze()` to mix the glaze.\n",
    "kiln.py": FIRE + "def mix_glaze(parts):\n    return parts\n",
}


def is_stale(repo):
    return repo.json("ask", "mix the glaze")["passages"][0]["stale"]


def test_a_passage_stays_stale_once_the_removal_is_committed(repo):
    assert is_stale(repo.commit(FILES).write({"kiln.py": FIRE}))
    assert is_stale(repo.commit())


def test_history_that_is_fetched_later_counts(repo, tmp_path):
    repo.commit(FILES).commit({"kiln.py": FIRE})
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), tmp_path / "shallow")
    clone = Repo(tmp_path / "shallow")
    assert not is_stale(clone)
    clone.git("fetch", "-q", "--unshallow")
    assert is_stale(clone)


def aged(repo):
    """Add so many commits that all before them are old."""
    branch = repo.git("symbolic-ref", "HEAD").strip()
    commit = f"commit {branch}\ncommitter A <a@example.com> 2000000000 +0000\ndata 0\n"
    stream = f"{commit}from {branch}^0\n\n" + f"{commit}\n" * 200
    assert execute(["git", "fast-import", "--quiet"], repo.path, stream).code == 0
    return repo


def test_a_name_that_the_tests_still_use_has_passed_to_a_dependency(repo):
    test = "def test_glaze():\n    assert render('{{ parts | mix_glaze }}')\n"
    repo.commit(FILES | {"tests/test_glaze.py": test}).commit({"kiln.py": FIRE})
    assert not is_stale(aged(repo))
    assert is_stale(repo.commit({"tests/test_glaze.py": None}))


def test_an_old_name_that_left_with_its_whole_file_may_live_on_as_a_package(repo):
    repo.commit(FILES | {"oven.py": FIRE}).commit({"kiln.py": None})
    assert is_stale(repo)
    assert not is_stale(aged(repo))


def test_an_old_name_is_followed_to_the_file_in_which_it_died(repo):
    repo.commit(FILES).commit({"kiln.py": None, "oven.py": FILES["kiln.py"]})
    repo.commit({"oven.py": FIRE}).commit({"oven.py": None, "stove.py": FIRE})
    assert is_stale(aged(repo))


def test_the_files_with_a_common_name_do_not_crowd_out_the_one_with_a_rare_name(repo):
    page = {"README.md": FILES["README.md"] + "It calls `some_step()`.\n"}
    others = {f"a{n}.py": "some_step()\n" for n in range(20)}
    repo.commit(FILES | page | others).commit(dict.fromkeys(others, "") | {"kiln.py": FIRE})
    doubts = repo.json("ask", "mix the glaze")["passages"][0]["doubts"]
    assert any(doubt.startswith("`mix_glaze` is gone") for doubt in doubts)


def test_a_removal_is_read_once_however_often_a_passage_has_the_name(repo, monkeypatch):
    from moorline.mentions import history

    page = {"README.md": FILES["README.md"] + "Call `mix_glaze()` again.\n" * 5}
    repo.commit(FILES | page).commit({"kiln.py": FIRE})
    read, edits_of = [], history.edits_of
    monkeypatch.setattr(history, "edits_of", lambda *sides: read.append(1) or edits_of(*sides))
    assert is_stale(repo) and len(read) == 1


def test_a_stale_passage_gives_the_successor_that_the_removing_commit_gave(repo):
    flags = 'add_argument("--mix-time", help="How long to mix the glaze.")\n'
    repo.commit({"README.md": "# Glaze\n\nTo mix the glaze, pass `--mix-time`.\n", "cli.py": flags})
    repo.commit({"cli.py": flags.replace("--mix-time", "--stir")})
    repo.commit({"cli.py": 'add_argument("--mix-size", type=int)\nadd_argument("--stir")\n'})
    (doubt,) = repo.json("ask", "mix the glaze")["passages"][0]["doubts"]
    assert "renamed the flag `--mix-time` to `--stir`" in doubt
