"""`moorline ask`."""

import time
from textwrap import indent
from typing import Any

import click

from moorline.asking.retrieval import LIMIT, MOST, Retriever, check_question
from moorline.asking.workflow import Writer, ask
from moorline.commands import format_option, project_to_consult, say_changes
from moorline.core.model import Repair
from moorline.core.terminal import quote, runnable, say, say_json
from moorline.models.embeddings import open_embedder
from moorline.search.screening import CAUTION
from moorline.store import questions
from moorline.store.project import Project
from moorline.text.secrets import redact
from moorline.text.strings import counted, one_line, shorten

_SECONDS_BETWEEN_REPORTS = 2
_FITS = {
    "weak": "Nothing fits well. These passages come closest.\n",
    "none": "Nothing in this repository's docs fits the question.",
}


@click.command(
    "ask", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("words", metavar="QUESTION", nargs=-1)
@click.option(
    "--limit",
    type=click.IntRange(1, MOST),
    default=LIMIT,
    show_default=True,
    help="The most passages.",
)
@click.option(
    "--semantic/--no-semantic",
    default=None,
    help="Search by meaning too. The first use downloads a model of 23 MB.",
)
@click.option("--as-of", metavar="REV|DATE", help="Answer from an earlier commit, or YYYY-MM-DD.")
@click.option("--answer", is_flag=True, help="Have your provider write an answer with citations.")
@click.option("--save", is_flag=True, help="Do that, and file the answer as a page in review.")
@click.option("--eval", "cases", metavar="FILE", help="Score the questions in a JSON Lines file.")
@click.option("--confirm", metavar="PAGE", help="Add the question and its page to such a file.")
@click.option("--correct", metavar="TEXT", help="File the right answer as a page in review.")
@format_option()
def ask_command(
    words: tuple[str, ...],
    limit: int,
    semantic: bool | None,
    as_of: str | None,
    answer: bool,
    save: bool,
    cases: str | None,
    confirm: str | None,
    correct: str | None,
    output: str,
) -> None:
    """Find the passages that answer a question, and say whether each can still be trusted."""
    project, question = project_to_consult(), " ".join(words)
    evaluates = cases is not None and confirm is None
    if (answer or save) + evaluates + (confirm is not None) + (correct is not None) > 1:
        raise click.UsageError("give only one of --answer or --save, --eval, --confirm, --correct")
    if evaluates == bool(words):
        raise click.UsageError("give either a question or --eval FILE")
    if confirm is not None:
        return _confirm(project, question, confirm, cases, output)
    writer = _writer(project, save) if answer or save else None
    with Retriever(project, open_embedder, semantic, as_of, _Reporter()) as retriever:
        if cases is not None:
            return _evaluate(retriever, cases, output)
        if correct is not None:
            return _correct(project, retriever, question, correct, output)
        reply = ask(project, retriever, question, limit, writer)
    reply["notes"] += _notes_on_options(words)
    return say_json(reply) if output == "json" else _say_reply(reply)


def _notes_on_options(words: tuple[str, ...]) -> list[str]:
    """A question may be about a flag, so an unknown option is no error. But one that stands outside
    the question's quotation marks was most likely meant for this command."""
    is_quoted = any(" " in word for word in words)
    stray = [w for w in words if w == "-h" or (is_quoted and w[:1] == "-" and " " not in w)]
    note = "{} was read as part of the question. `moorline ask --help` lists the options."
    return [note.format(redact(word)) for word in stray]


class _Reporter:
    """Tells of slow work on standard error, every few seconds."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, doing: str, done: int, total: int) -> None:
        if time.monotonic() - self._last > _SECONDS_BETWEEN_REPORTS:
            say(f"{doing}: {done:,} of {total:,} files", "faint", error=True)
            self._last = time.monotonic()


def _writer(project: Project, saves: bool) -> Writer:
    from moorline.models.providers import provider_for

    provider = provider_for("answer", project.root)
    return Writer(provider.chat, provider.model, saves)


def _say_reply(reply: dict[str, Any]) -> None:
    for note in reply["notes"]:
        say(runnable(note), "warning", error=True)
    if reply["fit"] in _FITS:
        say(_FITS[reply["fit"]])
    if reply["answer"]:
        _say_answer(reply["answer"])
    if not (reply["answer"] and any(claim["supported"] for claim in reply["answer"]["claims"])):
        for passage in reply["passages"]:
            _say_passage(passage)
    if reply["saved"]:
        _say_saved(reply["saved"])


def _say_saved(saved: dict[str, Any]) -> None:
    if saved["status"] != "review":
        return say(f"Nothing was saved: {saved['path']} already has this answer.")
    say(f"Saved as {saved['path']}.")
    for old in saved["supersedes"]:
        say(f"It supersedes {old}.")
    return say(runnable(f"To accept it, run `moorline mark {quote(saved['id'])} active`."))


def _say_passage(passage: dict[str, Any]) -> None:
    is_plain = passage["stale"] or passage["status"] in ("", "active", "stable", "accepted")
    status = "" if is_plain else f"  ({passage['status']})"
    place = f"{passage['path']}:{passage['start']}-{passage['end']}"
    say(f"{place}  {one_line(passage['heading'])}{status}".rstrip(), "strong")
    _say_doubts(passage["doubts"])
    if line := passage["unsafe_line"]:
        say("  " + CAUTION.replace("this text", f"line {line}").rstrip(), "warning")
    if passage["table_header"]:  # It has another margin, since it is not among those lines.
        say(indent(passage["table_header"], "  : "))
    say(indent(passage["text"].removeprefix(CAUTION), "  | ", lambda _: True) + "\n")


def _say_doubts(doubts: list[str]) -> None:
    for doubt in doubts[:3]:
        say(f"  stale: {one_line(doubt)}", "warning")


def _say_answer(answer: dict[str, Any]) -> None:
    say(answer["text"] + "\n")
    for each in answer["citations"]:
        place = f":{each['start']}-{each['end']}" if each["verified"] else ""
        say(f"[{each['number']}] {each['path']}{place}  “{shorten(each['quote'], 400)}”")
        if each["problem"]:
            say(f"  not verified: {each['problem']}", "error")
        _say_doubts(each["doubts"])
    say(f"\nWritten by {answer['by']}. Its quotations were checked, its reasoning not.", "faint")


def _evaluate(retriever: Retriever, file: str, output: str) -> None:
    from moorline.asking.evaluation import evaluate

    report = evaluate(retriever, file)
    if output == "json":
        return say_json(report)
    for note in report["notes"]:
        say(runnable(note), "warning", error=True)
    for each in report["results"]:
        if each["expected_pages"] and not 0 < each["rank"] <= 3:
            say(f"{'rank ' + str(each['rank']) if each['rank'] else 'missed'}: {each['question']}")
            say(f"  found instead: {', '.join(each['found'][:3]) or 'nothing'}", "faint")
    way = "keywords and meaning" if report["semantic"] else "keywords"
    say(f"{counted(report['questions'], 'question')}, by {way}", "strong")
    say("  recall: " + ", ".join(f"{share:.0%} at {k}" for k, share in report["recall"].items()))
    say(f"  mean reciprocal rank: {report['mrr']:.3f}")
    say("  latency: {median} ms at the median, {p95} ms at 95%".format(**report["latency_ms"]))
    if report["unanswerable"]["questions"]:
        say(
            "  no answer, and said so: {recognised} of {questions}".format(**report["unanswerable"])
        )
    return None


def _confirm(project: Project, question: str, page: str, file: str | None, output: str) -> None:
    from moorline.asking.evaluation import USUAL_FILE, confirm

    check_question(question)
    file = project.relative(file) if file else USUAL_FILE
    path = confirm(project, project.knowledge(), file, question, page)
    questions.record(project, one_line(question), "confirmed", [path])
    say_changes([Repair(file, f"the question is answered by {path}")], output)


def _correct(project: Project, retriever: Retriever, question: str, text: str, output: str) -> None:
    from moorline.asking.saving import save_correction

    shown = [] if retriever.is_past else retriever.find(question, 3)[1]
    saved = save_correction(project, question, text, [each.chunk.path for each in shown])
    said = f"created {saved['id']}, which waits in review"
    said += "".join(f"; it supersedes {old}" for old in saved["supersedes"])
    is_accepted = saved["status"] != "review"
    change = Repair(saved["path"], f"{saved['id']} already says so" if is_accepted else said)
    say_changes([change], output, id=saved["id"], path=saved["path"])
