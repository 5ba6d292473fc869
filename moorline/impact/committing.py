"""Finds out what kind of commit is being made (amend, merge, revert), as git does not say."""

import os
import re
from collections.abc import Sequence

from moorline.repo.ancestry import ancestor_commands
from moorline.repo.git import Git, split_z
from moorline.repo.history import commits as read_commits
from moorline.text.decoding import decode_or_empty
from moorline.text.statement import visible_text

STAGED, TRACKED, NAMED = "staged", "tracked", "named"

_FOLDED = ("fixup! ", "squash! ", "amend! ")
_GIT_OPTIONS_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
_LONG_WITH_VALUE = (
    *("--message", "--file", "--author", "--date", "--reedit-message", "--reuse-message"),
    *("--fixup", "--squash", "--trailer", "--template", "--cleanup", "--pathspec-from-file"),
)


def parent_of_commit(git: Git) -> str | None:
    """The parent of the commit being made: "" for a first commit, None for a merge.

    If an amend cannot be detected, this is HEAD. The pull request's check covers what that misses.
    """
    if os.path.exists(os.path.join(git.git_dir, "MERGE_HEAD")):
        return None
    head = git.resolve("HEAD") or ""
    if not head or "--amend" not in commit_options():
        return head
    parents = parents_of(git, head)
    if len(parents) > 1:
        return None
    # A shallow clone may lack the parent.
    return "" if not parents else parents[0] if git.has(parents[0]) else head


def parents_of(git: Git, commit: str) -> list[str]:
    """The parents that a commit records, even if a shallow clone does not have them."""
    header = git.read(commit).partition(b"\n\n")[0].decode(errors="replace")
    return re.findall(r"(?m)^parent (\w+)$", header)


def is_replay(git: Git) -> bool:
    """Whether the commit is part of a merge, a cherry-pick, a revert or a rebase."""
    marks = ("MERGE_HEAD", "rebase-merge", "rebase-apply")
    is_marked = any(os.path.exists(os.path.join(git.git_dir, mark)) for mark in marks)
    # These two are refs, which are not files in a repository that uses reftable.
    return is_marked or git.has("CHERRY_PICK_HEAD") or git.has("REVERT_HEAD")


def is_fixup(message: str) -> bool:
    """Whether a commit is made to be folded into another, which drops its message."""
    return visible_text(message).lstrip().startswith(_FOLDED)


def is_revert(git: Git, message: str, changed: Sequence[str]) -> bool:
    """Whether the message reverts commits that exist, and only their files are changed."""
    named = re.findall(r"(?m)^This reverts commit ([0-9a-f]{7,64})\b", message)
    commits = list(filter(None, (git.resolve(name + "^{commit}") for name in named)))
    return bool(commits) and set(changed) <= touched_by(git, commits)


def touched_by(git: Git, commits: Sequence[str]) -> set[str]:
    """The paths that some commits change."""
    options = "--stdin -r -m -z --root --name-only --no-commit-id --no-renames".split()
    return set(split_z(git.run("diff-tree", *options, stdin="\n".join([*commits, ""]).encode())))


def messages_between(git: Git, first: str, last: str) -> dict[str, str]:
    """The message of each commit after `first` (if any) up to `last`, oldest first."""
    revisions = [last, "^" + first] if first else [last]
    found = read_commits(git, revisions=revisions, merges=True, changes=False)
    return {commit.id: commit.message for commit in reversed(found)}


def commit_options() -> set[str]:
    """Which of `--amend` and `--no-verify` the `git commit` that runs this hook was given."""
    return options_in(_git_arguments())


def files_taken() -> str:
    """What the commit holds: `STAGED` files, all `TRACKED` ones with `-a`, or `NAMED` paths."""
    # For `-a` and for paths, git gives its hooks an index of their own.
    index = os.path.basename(os.environ.get("GIT_INDEX_FILE", ""))
    if index.startswith("next-index"):
        return NAMED
    return TRACKED if index.endswith(".lock") else STAGED


def typed_message(git: Git) -> str:
    """The message that the `git commit` which runs this hook was given, as far as can be told.

    Git has not written the message down yet when it runs the pre-commit hook.
    """
    arguments, paragraphs = _git_arguments(), []
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        option = re.fullmatch(r"(?s)(?:-[aeinopqsvz]*([mF])|--(message|file)(?:=|$))(.*)", word)
        if word.startswith(("--fixup", "--squash")):
            return _FOLDED[0] + "a commit"
        if option and (option[1] or option[2]) in ("m", "message"):
            paragraphs.append(option[3] or following)
        elif option and os.path.isfile(file := os.path.join(git.root, option[3] or following)):
            paragraphs.append(_message_in(file))
    if not paragraphs and "--amend" in options_in(arguments):
        return git.ask("log", "-1", "--format=%B") or ""
    return "\n\n".join(paragraphs) or replayed_message(git)


def replayed_message(git: Git) -> str:
    """The message that git keeps for a commit whose replay stopped at a conflict, or ""."""
    file = os.path.join(git.git_dir, "MERGE_MSG")
    return _message_in(file) if os.path.isfile(file) and is_replay(git) else ""


def _message_in(file: str) -> str:
    with open(file, "rb") as opened:
        return decode_or_empty(opened.read(1 << 20))


def _git_arguments() -> list[str]:
    if "GIT_INDEX_FILE" not in os.environ:  # Git sets it for the hooks of a commit.
        return []
    for argv in ancestor_commands():
        # A hook's command starts Moorline through a git alias, and that git is not the committer.
        is_alias = any(word.startswith("alias.moorline=") for word in argv[:3])
        if os.path.basename(argv[0]) in ("git", "git.exe") and not is_alias:
            return list(argv[1:])
    return []


def options_in(arguments: Sequence[str]) -> set[str]:
    """Find `--amend` and `--no-verify` in git's arguments, where options may be abbreviated."""
    words = iter(arguments)
    for word in words:
        if word in _GIT_OPTIONS_WITH_VALUE:
            next(words, "")
        elif word == "commit":
            break
        elif not word.startswith("-"):
            return set()
    found = set()
    for word in words:
        if word == "--":
            break
        if len(word) > 3 and "--amend".startswith(word):
            found.add("--amend")
        elif len(word) > 6 and "--no-amend".startswith(word):
            found.discard("--amend")
        elif word.startswith("--no-veri") or re.match(r"-[aeiopqsvz]*n", word):
            found.add("--no-verify")
        is_long = len(word) > 2 and any(option.startswith(word) for option in _LONG_WITH_VALUE)
        if is_long or re.fullmatch(r"-[aeinopqsvz]*[mFCct]", word):
            next(words, "")
    return found
