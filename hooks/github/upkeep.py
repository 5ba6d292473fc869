"""What the weekly workflow runs: it keeps one pull request of repairs and one issue with the audit.

Each carries a fingerprint of what it lists. While that stays the same, nothing is written to
GitHub, so nobody is notified, and what a person has closed stays closed.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from typing import Any, NamedTuple
from urllib.parse import urlencode

from moorline.core.errors import MoorlineError
from moorline.core.terminal import clean, say
from moorline.text.secrets import redact
from moorline.text.strings import code_block, one_line

BRANCH, LABEL = "moorline/upkeep", "moorline-audit"

_BOT = "github-actions[bot]"
_BOT_EMAIL = f"41898282+{_BOT}@users.noreply.github.com"
_FLEETING = r"[\d,]+ days?\b|\bline \d+|(?<=\.md):\d+|faded from .*"
"""The parts of a message that change with time or with an unrelated edit."""
_OF_THE_DAY = r"\d{4}-\d\d-\d\d(?:T[\d:]+)?|(?m:^index .*)"
"""A repair may stamp a page with the time, which also changes the page's hash in the diff."""
_LONGEST_LIST = 60_000
"""GitHub refuses a body of more than 65,536 characters."""


class _Report(NamedTuple):
    """What an issue or a pull request says."""

    title: str
    lead: str
    items: list[str]
    fingerprint: str

    @property
    def mark(self) -> str:
        return f"<!-- moorline {hashlib.sha256(self.fingerprint.encode()).hexdigest()[:16]} -->"

    @property
    def body(self) -> str:
        """The items stand in a code block, so that an `@name` in a title notifies nobody."""
        text = clean(redact("\n".join(self.items)))
        if len(text) > _LONGEST_LIST:
            text = text[:_LONGEST_LIST].rpartition("\n")[0] + "\n\n(The list goes on.)"
        return f"{self.lead}\n\n{code_block(text, 'text')}\n\n{self.mark}\n"


def main() -> int:
    """Run both jobs, so that a repository without issues still gets its pull request."""
    status = 0
    for job in (_keep_issue, _keep_pull_request):
        try:
            job()
        except MoorlineError as error:
            say(f"moorline: {error}", error=True)
            status = 2
    return status


def _keep_issue() -> None:
    items = _moorline("audit")["items"]
    report = _Report(
        "Moorline audit",
        "`moorline audit` lists these for a decision, each with the command that settles it.",
        [
            f"{item['topic']}  {item['id'] or item['path']}\n"
            f"  {one_line(item['message'])}\n  {item['command']}\n"
            for item in items
        ],
        json.dumps(
            sorted(
                (item["topic"], item["id"], item["path"], re.sub(_FLEETING, "", item["message"]))
                for item in items
            )
        ),
    )
    latest = _latest("issues", labels=LABEL)
    if not _is_settled(latest, report):
        _publish("issues", latest, report, labels=[LABEL])


def _keep_pull_request() -> None:
    # Everything that differs after `fix` is committed and pushed, so nothing else may differ.
    if _run("git", "status", "--porcelain"):
        raise MoorlineError("the work tree has changes; run the upkeep in a fresh checkout")
    base, changes = os.environ["GITHUB_REF_NAME"], _moorline("fix")["changes"]
    _run("git", "add", "--all")
    difference = re.sub(_OF_THE_DAY, "", _run("git", "diff", "--cached", "--no-ext-diff"))
    report = _Report(
        "Apply Moorline's repairs",
        "`moorline fix` made these repairs, none of which needs judgement.",
        [f"{change['path']}: {change['message']}" for change in changes if difference],
        difference,
    )
    latest = _latest("pulls", head=f"{os.environ['GITHUB_REPOSITORY_OWNER']}:{BRANCH}")
    # A pull request that an earlier release opened is marked by the hashes of the files.
    by_hashes = report._replace(fingerprint=_run("git", "diff", "--cached", "--raw", "--no-abbrev"))
    if _is_settled(latest, report) or _is_settled(latest, by_hashes):
        return
    tip = _run("git", "for-each-ref", "--format=%(objectname)", f"refs/remotes/origin/{BRANCH}")
    authors = _run("git", "log", "--no-merges", "--format=%ae", f"HEAD..{tip}").split()
    if latest.get("state") == "open" and set(authors) - {_BOT_EMAIL}:
        say(f"Someone has added commits to {BRANCH}, so it was left as it is.")
        return
    if report.items:
        identity = ("-c", f"user.name={_BOT}", "-c", f"user.email={_BOT_EMAIL}")
        _run("git", *identity, "commit", "--quiet", "-m", report.title, "-m", report.lead)
        # The checkout keeps no token, so git asks `gh` for it.
        push = ("git", "-c", "credential.helper=!gh auth git-credential", "push")
        _run(*push, f"--force-with-lease={BRANCH}:{tip}", "origin", f"HEAD:refs/heads/{BRANCH}")
    _publish("pulls", latest, report, head=BRANCH, base=base)


def _latest(kind: str, **filters: str) -> dict[str, Any]:
    """The open issue or pull request, or else the newest closed one, or else an empty dict."""
    found = _api("GET", f"{kind}?{urlencode({'state': 'all', **filters})}")
    ours = [item for item in found if "pull_request" not in item]  # Issues include pull requests.
    return min(ours, key=lambda item: item["state"] != "open", default={})


def _is_settled(latest: dict[str, Any], report: _Report) -> bool:
    if not report.items:
        return latest.get("state") != "open"
    return report.mark in (latest.get("body") or "") and not latest.get("merged_at")


def _publish(kind: str, latest: dict[str, Any], report: _Report, **new: Any) -> None:
    if latest.get("state") != "open":
        done = _api("POST", kind, title=report.title, body=report.body, **new)
    elif report.items:
        done = _api("PATCH", f"{kind}/{latest['number']}", body=report.body)
    else:
        done = _api("PATCH", f"{kind}/{latest['number']}", body="Nothing is left.", state="closed")
    say(f"{report.title} ({done['state']}): {done['html_url']}")


def _api(method: str, path: str, **fields: Any) -> Any:
    command = ["gh", "api", "--method", method, f"repos/{os.environ['GITHUB_REPOSITORY']}/{path}"]
    command += ["--input", "-"] if fields else []
    return json.loads(_run(*command, stdin=json.dumps(fields)))


def _moorline(command: str) -> Any:
    return json.loads(_run(sys.executable, "-P", "-m", "moorline", command, "--format", "json"))


def _run(*command: str, stdin: str = "") -> str:
    try:
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", errors="replace"
        )
    except FileNotFoundError:
        raise MoorlineError(f"{command[0]} is not installed on this runner") from None
    if done.returncode:
        advice = (
            "\nAllow it under Settings, Actions, General, Workflow permissions."
            if "not permitted to create" in done.stderr
            else ""
        )
        raise MoorlineError(f"`{' '.join(command)}` failed: {done.stderr.strip()}{advice}")
    return done.stdout.strip()


if __name__ == "__main__":
    sys.exit(main())
