"""`moorline check`."""

import os
from importlib import import_module
from typing import Any

import click

from moorline.checks.narrowing import within
from moorline.checks.verdict import judge
from moorline.commands import current_project, format_option
from moorline.core.errors import FormatError, MoorlineError
from moorline.core.model import Finding
from moorline.core.terminal import runnable, say, say_json
from moorline.kinds.purposes.coverage import measure_coverage
from moorline.store import scopes
from moorline.store.project import Project
from moorline.store.run import Run
from moorline.store.severity import has_errors
from moorline.text.decoding import decode
from moorline.text.report import finding_json, say_findings, summary

_RESOLVABLE = (
    "anchor-",
    "mention-",
    "impact-missing",
    "impact-understated",
    "purpose-stale",
    "purpose-missing",
)


@click.command("check")
@click.argument("places", metavar="[PATH]...", nargs=-1)
@click.option("--staged", is_flag=True, help="Check what is staged, against HEAD.")
@click.option("--base", metavar="REF", help="Check HEAD against its merge base with REF.")
@click.option("--all", "whole", is_flag=True, help="Check everything in the work tree.")
@click.option(
    "--message-file",
    metavar="FILE",
    is_flag=False,
    flag_value="",
    help="A commit message or a pull request's text. With no FILE: the commit being made.",
)
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@format_option("github", "sarif")
def check_command(
    places: tuple[str, ...],
    staged: bool,
    base: str | None,
    whole: bool,
    message_file: str | None,
    strict: bool,
    output: str,
) -> int:
    """Check a change. By default: the work tree, untracked files included, against HEAD.

    With paths, report only what is in those files and folders, or is about their code.
    """
    project = current_project()
    is_runner_hook = (
        staged and (base, whole, message_file) == (None, False, None) and "PRE_COMMIT" in os.environ
    )
    if is_runner_hook:
        scope = scopes.under_hook_runner(project)
    else:
        scope = scopes.choose_scope(project, staged, base, whole)
    if message_file is not None:
        scope = scope._replace(message=_message(project, message_file, staged))
    run = Run(project, scope)
    paths = [project.relative(place) for place in places]
    findings = within(run, judge(run, strict), paths)
    if output == "json":
        say_json(_as_json(run, findings))
    elif output == "text" and scope.name == "staged" and has_errors(findings):
        _say_refusal(run, findings, paths)
    elif output == "text":
        _say_text(run, findings)
    else:
        import_module("moorline.hooks.github").report(output, run, findings)
    if has_errors(findings) and staged and scope.message is not None:
        from moorline.impact.message import keep_refused

        keep_refused(project, scope.message)
    return int(has_errors(findings))


def _message(project: Project, path: str, staged: bool) -> str:
    if not path:
        # pre-commit passes no file when its configuration has a top-level `files` pattern.
        git_dir = project.need_git("reading the commit message").git_dir
        path = os.path.join(git_dir, "COMMIT_EDITMSG")
    if staged:
        from moorline.impact.message import carry_declared

        carry_declared(project, path)
    try:
        with click.open_file(path, "rb") as file:
            # Under `commit -v` a whole diff follows the message.
            return decode(file.read(1 << 20))
    except OSError as error:
        raise MoorlineError(f"cannot read --message-file {path}: {error.strerror}") from None
    except FormatError as error:
        raise error.at(path) from None


def _as_json(run: Run, findings: list[Finding]) -> dict[str, Any]:
    result: dict[str, Any] = {
        "findings": list(map(finding_json, findings)),
        "scope": run.scope.name,
    }
    if run.base is None:
        coverage = measure_coverage(run.head)
        result["coverage"] = {
            key: getattr(coverage, key) for key in ("covered", "total", "percent")
        }
    return result


def _say_refusal(run: Run, findings: list[Finding], paths: list[str]) -> None:
    """Show all that stands in the way of a commit, so that it is not refused a second time."""
    from moorline.resolve.attempt import note_refusal

    attempt = note_refusal(run)
    if run.scope.message is None:
        findings = findings + within(run, attempt.shortfalls(run.project, run.scope.head), paths)
    _say_text(run, findings)
    if has_errors(finding for finding in findings if finding.rule.startswith(_RESOLVABLE)):
        say(runnable("`moorline resolve` takes you through these. Then commit again."), "strong")


def _say_text(run: Run, findings: list[Finding]) -> None:
    changed = set(run.change.paths) if run.change else None
    in_hook = "GIT_INDEX_FILE" in os.environ
    if in_hook and run.scope.message is not None:
        # The pre-commit hook has just shown the warnings.
        findings = [f for f in findings if has_errors([f]) or f.rule.startswith("impact-")]
    if in_hook and not findings:
        return
    say_findings(findings, changed)
    if run.change is None:
        coverage = measure_coverage(run.head)
        counts = f"{coverage.covered:,} of {coverage.total:,} source files"
        say(f"Purpose coverage: {coverage.percent:g}% ({counts}).")
    elif not changed and not in_hook:
        say(runnable("Nothing has changed. `moorline check --all` checks everything."), "faint")
    say(summary(findings), "error" if has_errors(findings) else "good")
