"""A refused commit, `moorline resolve`, and the same commit again."""

import json
import os
import pty
import select
import subprocess

import pytest

from moorline import Repository
from tests.anchors.conftest import OVEN, RULE, Anchored
from tests.resolve.conftest import ANSWERS, CHECK, GUIDE, HELPERS
from tests.support import SCRIPTS, assert_valid, execute


def at_terminal(repo, dialogue, env=None):
    """Run `moorline resolve` on a pty, typing each answer once its question has appeared."""
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    env = os.environ | {"NO_COLOR": "1"} | (env or {})
    with subprocess.Popen(
        [SCRIPTS / "moorline", "resolve"], cwd=repo.path, env=env, **streams
    ) as child:
        os.close(theirs)
        shown, seen, dialogue = b"", 0, list(dialogue)
        try:
            while select.select([ours], [], [], 120)[0] and (more := os.read(ours, 4096)):
                shown += more
                if dialogue and dialogue[0][0].encode() in shown[seen:]:
                    seen = len(shown)
                    os.write(ours, dialogue.pop(0)[1].encode() + b"\n")
            child.kill()
        except OSError:  # The terminal closed.
            pass
        os.close(ours)
    assert not dialogue, shown.decode()
    return child.returncode, shown.decode()


@pytest.mark.parametrize("options", ["-m", "-am"])
def test_one_refusal_shows_everything_and_one_step_settles_it(oven, options):
    oven.replace("helpers.py", "preheat_oven", "warm_up_oven").replace(
        "oven.py", "LIMIT = ", "\nLIMIT = "
    )
    oven.write({"NEWS": "Hotter.\n"}).git("add", "-A" if options == "-m" else "NEWS")
    refused = oven.try_commit(options, "Hotter")
    assert refused.code == 1
    for said in ("anchor-drifted", "mention-gone", "impact-missing", "`moorline resolve`"):
        assert said in refused.text
    done = oven.json("resolve", *ANSWERS)
    assert_valid(done, "output/resolve")
    assert done["findings"] == []
    assert oven.try_commit(options, "Hotter").code == 0
    assert "Affects: ~max-heat" in oven.git("log", "-1", "--format=%B")
    assert "`warm_up_oven()`" in oven.read("README.md")
    assert (oven.git("status", "--porcelain"), oven.findings("--all")) == ("", [])


@pytest.mark.parametrize("options", ["-m", "-am"])
def test_it_settles_a_commit_that_pre_commit_refused(oven, options, tmp_path):
    hook = {"language": "system", "always_run": True, "name": "moorline"}
    hooks = [
        hook | {"id": "a", "entry": CHECK, "stages": ["pre-commit"], "pass_filenames": False},
        hook | {"id": "b", "entry": CHECK + " --message-file", "stages": ["commit-msg"]},
    ]
    config = json.dumps({"repos": [{"repo": "local", "hooks": hooks}]})
    oven.write({".pre-commit-config.yaml": config}).git("add", ".pre-commit-config.yaml")
    home = {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    execute("pre-commit install -f -t pre-commit -t commit-msg".split(), oven.path, env=home)
    if options == "-m":
        oven.stage().replace("oven.py", "+ 50", "+ 900")  # pre-commit sets this edit aside.
    refused = oven.try_commit(options, "Hotter", env=home)
    assert "Failed" in refused.text and "impact-missing" in refused.text
    assert oven.run("resolve", *ANSWERS).code == 0
    assert oven.try_commit(options, "Hotter", env=home).code == 0
    assert oven.findings("--base", "HEAD~1") == []


def test_it_vouches_for_the_staged_code_and_stages_nothing_of_the_users(oven):
    oven.replace("oven.py", "LIMIT = ", "\nLIMIT = ").stage()
    oven.replace("oven.py", "+ 50", "+ 900").replace(
        ".purpose", "description: Baking.", "# Mine\ndescription: Baking."
    )
    assert oven.run("resolve", *ANSWERS).code == 0
    assert oven.try_commit("-m", "Hotter").code == 0
    assert "Mine" not in oven.git("show", "HEAD:.purpose")
    assert "Mine" in oven.read(".purpose") and "oven.py:11-12" in oven.read(".purpose")
    assert oven.drift() == [("anchor-drifted", "error")]


def test_a_statement_in_the_message_is_not_asked_for_again(oven):
    message = (
        "-m",
        "Hotter",
        "-m",
        "Impact: high - it bakes faster\nAffects: max-heat\nAlternatives: a fan",
    )
    refused = oven.stage().try_commit(*message)
    assert "anchor-drifted" in refused.text and "impact-" not in refused.text
    assert oven.run("resolve", *ANSWERS[:2]).code == 0
    assert oven.try_commit(*message).code == 0


def test_an_amend_is_resolved_against_the_parent(oven):
    oven.run("anchors", "accept", "max-heat", *ANSWERS[:2])
    assert "moorline resolve" in oven.commit().try_commit("--amend", "-m", "Hotter").text
    assert oven.run("resolve", *ANSWERS).code == 0
    assert oven.try_commit("--amend", "-m", "Hotter").code == 0


def test_a_commit_of_named_files_is_told_which_to_add(oven):
    assert oven.try_commit("-m", "Hotter", "oven.py").code == 1
    more = oven.run("resolve", *ANSWERS).out.partition("name these too: ")[2].split()
    assert oven.try_commit("-m", "Hotter", "oven.py", *more).code == 0


def test_without_a_terminal_or_a_reason_it_vouches_for_nothing(oven):
    before = oven.stage().pins()
    for options in ((), ("--reason", "…")):
        done = oven.run("resolve", *options)
        assert (done.code, oven.pins()) == (1, before)
        assert '--reason "…" --alternatives' in done.out


def test_it_says_what_only_a_person_can_settle(oven):
    oven.write({"helpers.py": "def rest():\n    return 0\n", "oven.py": "LIMIT = 250\n"}).stage()
    left = Repository(oven.path).resolve(reason="Gone", alternatives="keep it")["findings"]
    assert {finding["rule"] for finding in left} == {"anchor-missing", "mention-gone"}
    assert oven.read("README.md") == GUIDE


def test_an_anchor_follows_code_that_moved_and_changed(tmp_path):
    repo = Anchored.create(tmp_path / "repo").pin(
        {"helpers.py": HELPERS}, "helpers.py#preheat_oven"
    )
    moved = "def preheat_oven(degrees):\n    log()\n    return min(degrees + 10, 99)\n"
    repo.stage({"helpers.py": "def rest():\n    return 0\n", "heat.py": moved})
    assert repo.run("resolve", *ANSWERS).code == 0
    assert (repo.status.anchor, repo.status.status) == ("heat.py#preheat_oven", "ok")


@pytest.mark.parametrize(
    ("new", "status"),
    [
        ("def warm(degrees, fan):\n    fan.start()\n    return min(99, 10 + degrees)\n", "ok"),
        ("def greet(name):\n    return name.title()\n", "missing"),
    ],
)
def test_only_new_code_that_resembles_the_old_takes_over_its_anchor(tmp_path, new, status):
    repo = Anchored.create(tmp_path / "repo")
    repo.pin({"helpers.py": HELPERS}, "helpers.py#preheat_oven")
    repo.stage({"helpers.py": "import fans\n" * 9 + "def rest():\n    return 0\n" + new})
    assert (repo.run("resolve", *ANSWERS).code, repo.status.status) == (int(status != "ok"), status)


def test_at_a_terminal_it_shows_the_rule_with_the_diff_and_asks(oven):
    dialogue = [
        ("[s] stop", "what"),
        ("[s] stop", "h"),
        ("still hold?", "TODO"),
        ("still hold?", "The sensor reads high"),
        ("for whom?", ""),
        ("why not?", "a new sensor"),
    ]
    code, shown = at_terminal(oven.stage(), dialogue)
    assert code == 0 and RULE in shown and "+        if degrees > LIMIT + 50:" in shown
    assert oven.try_commit("-m", "Hotter").code == 0
    assert "Impact: high - The sensor reads high" in oven.git("log", "-1", "--format=%B")


def test_at_a_terminal_the_rule_and_a_page_can_be_edited(oven):
    oven.write({"helpers.py": "def rest():\n    return 0\n"}).stage()
    editor = "sed -i.bak -e 's/its limit/its limit by over 50/' -e '/preheat/d'"
    dialogue = [("stop", "e"), ("stop", "e"), ("whom?", "It bakes faster"), ("not?", "a fan")]
    assert at_terminal(oven, dialogue, {"GIT_EDITOR": editor})[0] == 0
    assert oven.try_commit("-m", "Hotter").code == 0
    assert "by over 50" in oven.read(".purpose") and "preheat" not in oven.read("README.md")
    assert (oven.git("status", "--porcelain"), oven.status.status) == ("", "ok")


def test_an_edit_is_kept_when_another_program_holds_the_index(oven):
    oven.stage()
    (oven.path / ".git/index.lock").touch()
    editor = {"GIT_EDITOR": "sed -i.bak -e 's/its limit/its limit by over 50/'"}
    dialogue = [("stop", "e"), ("whom?", "It bakes faster"), ("not?", "a fan")]
    code, shown = at_terminal(oven, dialogue, editor)
    assert code == 2 and "index.lock" in shown
    assert "by over 50" in oven.read(".purpose")


@pytest.mark.parametrize("answer", ["s", "\x04"])
def test_stopping_vouches_for_nothing(oven, answer):
    before = oven.stage().pins()
    assert at_terminal(oven, [("[s] stop", answer)])[0] == 1
    assert oven.pins() == before


def test_at_a_terminal_it_asks_what_a_new_folder_is_for(oven):
    oven.stage({"oven.py": OVEN, "till/pay.py": "x = 1\n"})
    assert at_terminal(oven, [("folder for?", "Takes the money: cash or card.")])[0] == 0
    assert oven.try_commit("-m", "Add a till").code == 0
    assert "Takes the money" in oven.git("show", "HEAD:till/.purpose")


def test_a_staged_page_that_the_commit_leaves_out_stays_as_it_was_staged(oven):
    oven.stage(
        {
            "README.md": "Call `mix_glaze`.\n\nOne.\n\nTwo.\n",
            "glaze.py": "def mix_glaze(x):\n    return x\n",
        }
    )
    oven.git("commit", "-qn", "-m", "Glaze", "README.md", "glaze.py")
    oven.git("checkout", "HEAD", "oven.py")
    oven.replace("README.md", "Two.", "Staged.").git("add", "README.md")
    staged = oven.git("rev-parse", ":README.md")
    oven.replace("glaze.py", "mix_", "blend_")
    assert oven.try_commit("-m", "Rename", "glaze.py").code
    oven.run("resolve", *ANSWERS)
    assert oven.git("rev-parse", ":README.md") == staged
    assert (oven.path / "README.md").read_text() == "Call `blend_glaze`.\n\nOne.\n\nStaged.\n"


def test_a_statement_stays_off_other_work_after_its_change_is_stashed(oven):
    oven.json("resolve", *ANSWERS)
    oven.git("stash", "-q")
    assert oven.stage({"NEWS": "A typo.\n"}).try_commit("-m", "Typo").code == 0
    assert oven.git("log", "-1", "--format=%B").strip() == "Typo"


def test_a_statement_does_not_settle_another_change_after_a_reset(oven):
    oven.json("resolve", *ANSWERS)
    oven.git("reset", "-q", "--hard")
    refused = oven.stage({"migrations/1.sql": "DROP TABLE orders;\n"}).try_commit("-m", "Drop")
    assert "impact-missing" in refused.text


@pytest.mark.parametrize(("kept", "is_refused"), [("fire", False), ("cool", True)])
def test_a_statement_does_not_settle_another_break_in_the_same_file(oven, kept, is_refused):
    oven.git("reset", "-q", "--hard")
    path = "kiln/__init__.py"
    oven.stage({path: "def fire(): ...\ndef cool(): ...\n"}).git("commit", "-qnm", "Kiln")
    oven.stage({path: "def fire(): ...\n"}).json("resolve", *ANSWERS)
    tried = oven.stage({path: f"def {kept}(): return 1\n"}).try_commit("-m", "Less")
    assert ("impact-missing" in tried.text) == is_refused


@pytest.mark.parametrize("refused", [("-am", "Hotter"), ("-m", "Hotter", "oven.py")])
def test_staging_after_a_refusal_chooses_another_commit(oven, refused):
    before = oven.replace("README.md", "to bake", "to bake bread").pins()
    assert oven.try_commit(*refused).code == 1
    oven.git("add", "README.md")
    assert oven.run("resolve", *ANSWERS).code == 0
    assert oven.pins() == before
    assert oven.try_commit("-m", "Say what is baked").code == 0


def test_adding_a_new_file_does_not_end_a_commit_of_all_edits(oven):
    oven.replace("README.md", "to bake", "to bake bread").git("add", "README.md")
    assert oven.try_commit("-am", "Hotter").code == 1
    oven.write({"NEWS": "Hotter.\n"}).git("add", "NEWS")
    assert oven.run("resolve", *ANSWERS).code == 0
    assert oven.try_commit("-am", "Hotter").code == 0


def test_adding_a_new_file_ends_a_commit_that_was_only_guessed(oven):
    before = oven.pins()
    assert oven.run("resolve").code == 1
    oven.write({"NEWS": "Hotter.\n"}).git("add", "NEWS")
    assert (oven.run("resolve", *ANSWERS).code, oven.pins()) == (0, before)


@pytest.mark.parametrize("is_refused", [True, False])
def test_a_second_run_goes_on_with_the_same_commit(oven, is_refused):
    oven.write({"helpers.py": "def rest():\n    return 0\n"})
    if is_refused:
        oven.try_commit("-am", "Hotter")
    assert oven.run("resolve", *ANSWERS).code == 1
    oven.replace("README.md", "Call `preheat_oven()` first.", "Wait.").git("add", "README.md")
    assert oven.run("resolve", *ANSWERS).code == 0
    assert oven.try_commit("-am", "Hotter").code == 0
