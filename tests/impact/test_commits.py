"""Real commits of every kind, through the two message hooks."""

import shlex

import pytest

from tests.impact.shop import CONFIG, MIGRATION, install_hooks, stated
from tests.support import Repo, assert_valid, execute

NEWS = {"NEWS.md": "Orders are stored.\n"}
DECLARE = ("impact", "declare", "high", "orders get a table", "--alternatives", "files; no joins")


@pytest.fixture
def repo(repo):
    return install_hooks(repo.commit({"README.md": "A shop.\n"}))


def commits(repo, *arguments, env=None):
    result = repo.try_commit(*arguments, env=env)
    assert result.code == 0, result.text
    return repo.git("log", "-1", "--format=%B")


def is_refused(repo, *arguments, rule="impact-missing", env=None):
    result = repo.try_commit(*arguments, env=env)
    return result.code == 1 and f"error {rule}" in result.text


def editor(repo, script):
    """An editor that keeps a copy of what it was shown, then runs a sed script on it."""
    shown = shlex.quote(str(repo.path.parent / "shown"))
    program = repo.path.parent / "editor"
    program.write_text(f'#!/bin/sh\ncp "$1" {shown}\nsed {shlex.quote(script)} {shown} > "$1"\n')
    program.chmod(0o755)
    return {"GIT_EDITOR": str(program)}


def test_an_amend_is_judged_against_the_parent(repo):
    commits(repo.stage(MIGRATION), "-m", stated())
    repo.git("config", "alias.redo", "commit --amen")
    assert is_refused(repo, "--amend", "-m", "Drop the statement")
    assert "impact-missing" in execute(["git", "redo", "-m", "Again"], repo.path).text
    assert "Impact: high" in commits(repo.stage(NEWS), "--amend", "--no-edit")
    commits(repo.stage(dict.fromkeys(MIGRATION)), "--amend", "-m", "Only the news is left")


def test_what_only_looks_like_an_amend_is_judged_against_head(repo):
    repo.commit(MIGRATION, "No statement")
    assert commits(repo.stage(NEWS), "-C", "HEAD") == "No statement"
    repo.commit({"openapi.yaml": "a: 1\n"})
    assert commits(repo.stage({"NEWS.md": "More.\n"}), "-m", "--amend") == "--amend"
    assert is_refused(repo.stage({"openapi.yaml": "a: 2\n"}), "-m", "--amend")


def test_a_first_commit_and_its_amend_are_judged_against_nothing(tmp_path):
    repo = install_hooks(Repo.create(tmp_path / "new")).stage(
        MIGRATION | {CONFIG: "exclude: [x/]\n"}
    )
    refused = repo.try_commit("-m", "Start")
    assert "drops the table" in refused.text and "loosens" not in refused.text
    commits(repo, "-m", stated())
    assert is_refused(repo, "--amend", "-m", "Start")


def topic(repo, message):
    repo.git("switch", "-qc", "topic")
    repo.commit(MIGRATION, message).commit({"a.md": "a"}, "Add a page").git("switch", "-q", "main")
    return repo.commit(NEWS)


def test_a_merge_and_its_amend_are_exempt(repo):
    topic(repo, "No statement").git("merge", "--no-edit", "topic")
    assert commits(repo, "--amend", "-m", "Merge the topic") == "Merge the topic"


def test_a_squash_finds_the_statement_that_git_indents(repo):
    topic(repo, stated()).git("merge", "--squash", "topic")
    assert is_refused(repo, "-m", "A blank body")
    assert "    Impact: high" in commits(repo, "--no-edit")


def test_a_fixup_is_left_to_the_range(repo):
    repo.commit(NEWS).git("tag", "start")
    commits(repo.stage(MIGRATION), "--fixup", "HEAD")
    assert repo.verdicts("--base", "start", rule="impact-") == [("impact-missing", "error")]


def test_a_real_revert_is_left_to_the_range_and_a_typed_one_is_not(repo):
    repo.commit(MIGRATION, stated()).git("revert", "-n", "HEAD")
    message = commits(repo, "--no-edit")
    assert is_refused(repo.stage({"openapi.yaml": "a: 1\n"}), "-m", message)


def test_the_editor_is_offered_a_draft_that_fails_unedited_and_passes_filled_in(repo):
    repo.stage(MIGRATION)
    assert is_refused(repo, "-v", rule="impact-understated", env=editor(repo, "1s/^/Add orders/"))
    assert "# This change drops the table" in (repo.path.parent / "shown").read_text()
    script = "1s/^/Add orders/; s/^Impact: high - /&a table/; s/^Alternatives: /&files/"
    assert commits(repo, "-sv", env=editor(repo, script)) == (
        "Add orders\n\nImpact: high - a table\nAlternatives: files\n\n"
        "Signed-off-by: Test <test@example.invalid>"
    )


def test_no_blank_draft_gets_into_a_commit_that_nothing_refuses(repo):
    titled = editor(repo, "1s/^/Subject/")
    assert commits(repo.stage(NEWS), env=titled) == "Subject"
    assert commits(repo.stage(MIGRATION), "--no-verify", env=titled) == "Subject"
    assert commits(repo.stage({"a.proto": "a"}), "--no-verify", "-m", "Subject") == "Subject"
    repo.commit({CONFIG: "level: advisory\n"}).git("config", "core.commentChar", ";")
    assert commits(repo.stage({"openapi.yaml": "a: 1\n"}), env=titled) == "Subject"
    assert "; Impact: high - " in (repo.path.parent / "shown").read_text()


def test_a_refused_message_is_kept_and_the_printed_command_goes_on_with_it(repo):
    refused = repo.stage(MIGRATION).try_commit("-m", "Add orders\n\nA long explanation, in café.")
    command = shlex.split(refused.err.partition("Go on with: git commit")[2])
    filled = editor(repo, "s/^Impact: high - /&a table/; s/^Alternatives: /&files/")
    assert "in café.\n\nImpact: high - a table" in commits(repo, *command, env=filled)


def test_the_printed_command_takes_all_tracked_files_again(repo):
    repo.commit({"a.txt": "a\n"}).write({"a.txt": "b\n"})
    refused = repo.stage(MIGRATION).try_commit("-am", "Add orders")
    assert "Go on with: git commit -a -e -F" in refused.err


def test_the_draft_hook_never_stops_a_commit(repo):
    repo.stage({CONFIG: "level: [\n"})
    assert repo.run("impact", "--staged").code == 2
    assert commits(repo, "--no-verify", env=editor(repo, "1s/^/Subject/")) == "Subject"


@pytest.mark.parametrize("hook", ["prepare-commit-msg", "commit-msg"])
def test_the_next_commit_carries_a_declaration_once_and_uses_it_up(tmp_path, hook):
    repo = install_hooks(Repo.create(tmp_path / "new"), [hook])
    assert_valid(repo.json(*DECLARE), "output/impact-declare")
    assert commits(repo.stage(MIGRATION), "-m", "Start\n\nCo-authored-by: Test <t@x>") == (
        "Start\n\nImpact: high - orders get a table\nAlternatives: files; no joins\n\n"
        "Co-authored-by: Test <t@x>"
    )
    assert is_refused(install_hooks(repo).stage({"openapi.yaml": "a: 1\n"}), "-m", "Next")


def test_a_declaration_waits_on_its_branch_through_a_pull_a_pick_and_a_refusal(repo):
    topic(repo, "No statement").run(*DECLARE, "--scope", "migrations/")
    repo.git("switch", "-qc", "other")
    assert commits(repo.stage({"b.md": "b"}), "-m", "Elsewhere") == "Elsewhere"
    repo.git("switch", "-q", "main")
    repo.git("merge", "--ff-only", "other")
    repo.git("cherry-pick", "topic")
    assert repo.git("log", "-1", "--format=%B") == "Add a page"
    assert is_refused(repo.stage({"a.py": "A = 1\n"}), "-m", "Stray", rule="impact-out-of-scope")
    message = commits(repo.stage(MIGRATION | {"a.py": None}), "-m", "Add orders")
    assert message.count("Impact: high") == 1


def test_a_declaration_stays_used_up_after_a_reset(repo):
    repo.stage(MIGRATION).run(*DECLARE)
    assert "Impact: high" in commits(repo, "-m", "Add orders")
    repo.git("reset", "-q", "--hard", "HEAD~")
    assert is_refused(repo.stage(MIGRATION), "-m", "Add orders")
    repo.run(*DECLARE)
    assert "Impact: high" in commits(repo, "-m", "Add orders")


def test_quitting_the_editor_still_aborts_when_something_is_declared(repo):
    repo.stage(MIGRATION).run(*DECLARE)
    assert "empty commit message" in repo.try_commit(env=editor(repo, "")).text


def test_a_declaration_can_be_withdrawn_and_a_damaged_one_is_none(repo):
    repo.stage(MIGRATION).run(*DECLARE)
    assert "orders get a table" in repo.run("impact").out
    next((repo.path / ".git/moorline/state/declared").iterdir()).write_bytes(b"\xff\0")
    assert is_refused(repo, "-m", "Add orders")
    repo.run(*DECLARE)
    assert repo.json("impact", "declare", "--clear") == {"statement": None}
    assert is_refused(repo, "-m", "Add orders")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "give the level and the reason"),
        (["low"], "no reason"),
        (["high", "<what changes>", "--alternatives", "none"], "no reason"),
        (["high", "slower refunds"], "needs alternatives"),
        (["low", "a label", "--scope", "../other"], "outside the repository"),
    ],
)
def test_an_unfinished_declaration_is_refused(repo, arguments, said):
    result = repo.run("impact", "declare", *arguments)
    assert result.code == 2 and said in result.err


def test_a_bare_name_is_declared_with_its_sigil(shop):
    declared = shop.json(*DECLARE, "--affects", "refund-window,refund-eligible")
    assert declared["statement"]["affects"] == ["~refund-window", "^refund-eligible"]
