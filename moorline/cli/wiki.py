"""`moorline wiki`: take in documents, and validate, import and export OKF bundles."""

import os
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from moorline.commands import current_project, format_option, project_to_change
from moorline.core.model import ERROR, WARNING, Finding, problem
from moorline.core.terminal import runnable, say, say_json
from moorline.kinds.wiki.concept import OKF_VERSION
from moorline.text.report import finding_json, say_findings, summary
from moorline.text.strings import counted


@click.group("wiki")
def wiki_command() -> None:
    """Take in documents, and validate, import and export OKF bundles."""


@wiki_command.command("validate")
@click.argument("place", metavar="DIR")
@format_option()
def validate_command(place: str, output: str) -> int:
    """Judge a bundle, a folder or an archive, by the OKF specification. Needs no repository."""
    from moorline.kinds.wiki.unpack import open_source
    from moorline.kinds.wiki.validate import validate

    pages, findings = validate(open_source(place))
    conforms = all(finding.severity != ERROR for finding in findings)
    verdict = f"{'Conforms' if conforms else 'Does not conform'} to OKF {OKF_VERSION}"
    if output == "text" and os.path.isdir(place):  # So that a terminal can open each file.
        findings = [
            f._replace(path=os.path.normpath(os.path.join(place, f.path))) for f in findings
        ]
    lines = [f"{verdict}: {counted(pages, 'page')}. {summary(findings)}"]
    return _report(output, findings, {"conformant": conforms, "pages": pages}, lines)


@wiki_command.command("import")
@click.argument("place", metavar="DIR")
@click.option("--into", metavar="FOLDER", help="Default: .moorline/wiki/ and the source's name.")
@format_option()
def import_command(place: str, into: str | None, output: str) -> int:
    """Copy a bundle, a folder or an archive, into the wiki. Run it again to take in changes."""
    from moorline.kinds.wiki.importing import OUTCOMES, import_bundle

    project = project_to_change()
    done = import_bundle(project, place, None if into is None else project.relative(into))
    counts = {outcome: done.outcomes[outcome] for outcome in OUTCOMES}
    said = ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items() if count)
    lines = [f"Imported {counted(done.pages, 'page')} into {done.folder or '.'}. Files: {said}."]
    lines += _redactions(done.redacted)
    if not done.is_read:
        lines.append("To have it read, list it under `sources.wiki` in .moorline/config.yaml.")
    facts = {"folder": done.folder, "pages": done.pages, "files": counts, "redacted": done.redacted}
    return _report(output, done.findings, facts, lines)


@wiki_command.command("ingest")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--summarise",
    "--summarize",
    "summarise",
    is_flag=True,
    help="Have your model provider add a summary, entities and a confidence.",
)
@format_option()
def ingest_command(files: tuple[str, ...], summarise: bool, output: str) -> int:
    """Turn PDF, Office, HTML, CSV, notebook and text files into wiki pages for review."""
    from moorline.ingest.workflow import OUTCOMES, ingest
    from moorline.models.providers import provider_for

    project, results = current_project(), []
    chat = provider_for("ingest", project.root).chat if summarise else None
    for number, file in enumerate(files, 1):
        say(f"[{number}/{len(files)}] {file}", "faint", error=True)
        results.append(done := ingest(project, file, chat))
        if output == "text":
            said = done.error or f"{done.page} ({done.id})"
            say(runnable(f"{file}: {done.outcome}: {said}"), "error" if done.error else "")
            for note in (*_redactions(done.redacted), *done.notes):
                say(runnable(f"  {note}"))
    counts = Counter(done.outcome for done in results)
    if output == "json":
        say_json({"files": [done._asdict() for done in results]})
    else:
        said = ", ".join(
            f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES if counts[outcome]
        )
        advice = " Read each new page, then accept it with `moorline mark ID active`."
        say(runnable(f"{counted(len(files), 'file')}: {said}.{advice * bool(counts['created'])}"))
    return int(bool(counts["failed"]))


@wiki_command.command("export")
@click.argument("folder", metavar="DIR")
@format_option()
def export_command(folder: str, output: str) -> int:
    """Write everything that the repository knows as one OKF bundle."""
    done = import_module("moorline.sitegen.export").export_bundle(current_project(), folder)
    findings = list(done.unreadable)
    if done.is_shallow:
        message = "this clone is shallow, so the log was left out"
        fix = "Run `git fetch --unshallow`, and export again."
        findings.append(problem("wiki-invalid", "log.md", 1, message, fix, WARNING))
    written = f"{counted(done.pages, 'page')} and {counted(done.attachments, 'attachment')}"
    lines = [f"Left out {name}: {why}." for name, why in done.withheld.items()]
    lines += [f"Exported {written} to {folder}.", *_redactions(done.redacted)]
    facts = {"folder": folder, "pages": done.pages, "attachments": done.attachments}
    facts["withheld"] = [{"id": name, "reason": why} for name, why in done.withheld.items()]
    return _report(output, findings, facts | {"redacted": done.redacted}, lines)


def _redactions(count: int) -> list[str]:
    return [f"Redacted {counted(count, 'secret')}."] if count else []


def _report(
    output: str, findings: Sequence[Finding], facts: dict[str, Any], lines: list[str]
) -> int:
    if output == "json":
        say_json({"findings": [finding_json(finding) for finding in findings], **facts})
    else:
        say_findings(findings)
        say("\n".join(lines))
    return int(any(finding.severity == ERROR for finding in findings))
