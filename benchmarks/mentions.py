"""How right the `mention-` rules are on real projects.

    python -m benchmarks.mentions cases FILE       replay labelled cases, each with its doc put back
    python -m benchmarks.mentions peers FILE       the cases about paths, beside two linters
    python -m benchmarks.mentions mine OWNER/NAME  print more cases, to be labelled
    python -m benchmarks.mentions commits OWNER/NAME   every error of the last commits, to be read
    python -m benchmarks.mentions day-one OWNER/NAME   what is dead already, to be read
    python -m benchmarks.mentions edits OWNER/NAME     how often the edit hook must load the rules

Projects are cloned from GitHub into `--clones`, unless a clone called `OWNER+NAME` is there.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path

from benchmarks.releases import WORK
from moorline.code.languages.table import language_of
from moorline.core.errors import MoorlineError
from moorline.mentions.check import check_change
from moorline.mentions.gate import may_concern_pages
from moorline.mentions.history import dead_already
from moorline.opening import project_at
from moorline.repo.history import patches
from moorline.store.run import Run, Scope

DOCS = ("*.md", "*.mdx", "*.rst")
NAME = (
    rb"--[a-z]+(?:-[a-z]+)*"
    rb"|\b(?:[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+|[A-Za-z][a-z]+(?:[A-Z][a-z]+)+)\b"
)
HISTORY = r"(?i)change|history|news|release|migrat|upgrad|blog|deprecat|design|test"
CTXLINT, AGENTSLINT = "@yawlabs/ctxlint@0.14.1", "agentslint==0.1.0"


def clone(name, options):
    folder = options.clones / name.replace("/", "+")
    if not folder.exists():
        subprocess.run(["git", "clone", "-qn", f"https://github.com/{name}", folder], check=True)
    return str(folder)


def findings_of(project, commit, put_back=()):
    """The findings of one commit, with some docs as they were before it."""
    base, head = project.commit(commit + "^"), project.commit(commit)
    head = head.with_contents({doc: base.read(doc) for doc in put_back})
    return list(check_change(Run(project, Scope("range", head, base)))), head


def errors_of(project, commit, put_back=()):
    found, head = findings_of(project, commit, put_back)
    return [finding for finding in found if finding.severity == "error"], head


def read_cases(path):
    rows = (line.split("\t") for line in Path(path).read_text().splitlines() if line[:1] != "#")
    return [row[:5] for row in rows if row[0]]


def is_caught(options, name, commit, doc, word):
    with project_at(clone(name, options)) as project:
        errors, _ = errors_of(project, commit, [doc])
    return any(error.path == doc and word in error.message for error in errors)


def cases(options, is_caught=is_caught):
    counts = Counter()
    for name, commit, doc, word, verdict in read_cases(options.subjects[0]):
        caught = is_caught(options, name, commit, doc, word)
        counts[verdict, caught] += 1
        if caught != (verdict == "stale"):
            print("blocked" if caught else "missed", name, commit, doc, word, flush=True)
    for verdict in sorted({verdict for verdict, _ in counts}):
        total = counts[verdict, True] + counts[verdict, False]
        print(f"{verdict}: {counts[verdict, True]} of {total} reported")


def peers(options):
    """The linters read only an agent's instructions, so each doc is given to them as AGENTS.md."""
    tools = WORK / "linters"
    if not tools.exists():
        pip = [sys.executable, "-m", "pip", "install", "-q", "--target", tools, AGENTSLINT]
        subprocess.run(pip, check=True)
        subprocess.run(["npm", "install", "--silent", "--prefix", tools, CTXLINT], check=True)
    linters = {
        "ctxlint": [tools / "node_modules/.bin/ctxlint", "--format", "json"],
        "agentslint": [
            "env",
            f"PYTHONPATH={tools}",
            sys.executable,
            tools / "bin/agentslint",
            "check",
        ],
    }
    counts = Counter()
    for name, commit, doc, word, verdict in read_cases(options.subjects[0]):
        if verdict != "stale" or not (options.all or "/" in word):
            continue
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["git", "clone", "-qsn", clone(name, options), folder], check=True)
            subprocess.run(["git", "-C", folder, "checkout", "-q", commit], check=True)
            page = subprocess.check_output(["git", "-C", folder, "show", f"{commit}^:{doc}"])
            Path(folder, "AGENTS.md").unlink(missing_ok=True)
            Path(folder, "AGENTS.md").write_bytes(page)
            subprocess.run(["git", "-C", folder, "add", "-f", "AGENTS.md"], check=True)
            for linter, argv in linters.items():
                done = subprocess.run(argv, cwd=folder, capture_output=True, text=True)
                counts[linter] += word in done.stdout
        counts["Moorline"] += is_caught(options, name, commit, doc, word)
        counts["cases"] += 1
    print(dict(counts))


def grep(project, word, revision, *globs):
    found = project.git.ask(
        "--no-literal-pathspecs", "grep", "-lwF", "-e", word, revision, "--", *globs
    )
    return [line.partition(":")[2] for line in (found or "").splitlines()]


def mine(options):
    """Names that left all the code while a doc had them, and that its maintainers then took out.

    This goes by text alone, and shares nothing with the rules.
    """
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            undocumented, dropped, kept = set(), {}, {}
            for patch in patches(project.git, options.commits, ["*.lock", "*-lock.*", "*.sum"]):
                removed, added = (set(re.findall(NAME, b"".join(side))) for side in patch[3:])
                if patch.path.endswith((".md", ".mdx", ".rst")):
                    undocumented |= set() if re.search(HISTORY, patch.path) else removed - added
                elif "test" not in patch.path:
                    dropped.setdefault(patch.commit, set()).update(removed)
                    kept.setdefault(patch.commit, set()).update(added)
            left = options.most
            for commit, words in dropped.items():
                mined = _mined(project, commit, sorted((words - kept[commit]) & undocumented))
                for doc, word in mined if left > 0 else ():
                    print(name, commit[:12], doc, word, "?", sep="\t", flush=True)
                    left -= 1


def _mined(project, commit, words):
    """At most two cases from one commit, so that one large removal does not decide the figure."""
    found = 0
    for word in (word.decode() for word in words[:12]):
        if found < 2 and not grep(project, word, commit, ".", *(f":!{glob}" for glob in DOCS)):
            docs = set(grep(project, word, commit + "^", *DOCS)) - set(
                grep(project, word, "HEAD", *DOCS)
            )
            for doc in sorted(doc for doc in docs if not re.search(HISTORY, doc))[:1]:
                if project.commit(commit).blob(doc):
                    found += 1
                    yield doc, word


def quoted(snapshot, path, line, name):
    text = snapshot.read(path).decode(errors="replace").split("\n")[line - 1].strip()
    return text[max(0, text.find(name) - 80) :][:180]


def commits(options):
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            limits = ("--no-merges", "--min-parents=1", f"-n{options.commits}")
            total = 0
            for commit in reversed(project.git.run("rev-list", *limits, "HEAD").decode().split()):
                try:
                    errors, head = errors_of(project, commit)
                except MoorlineError as error:  # A mirror may lack a large file.
                    print(f"{commit[:10]} was not judged: {error}")
                    continue
                total += len(errors)
                for e in errors:
                    print(f"{commit[:10]} {e.path}:{e.line} {e.message}")
                    print("    " + quoted(head, e.path, e.line, e.subject), flush=True)
        print(f"{name}: {total} errors in {options.commits} commits\n", flush=True)


def day_one(options):
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            snapshot = project.commit("HEAD")
            found = dead_already(project.knowledge(snapshot))
            for dead in {dead.name: dead for dead in found}.values():
                print(f"{dead.page}:{dead.line} [{dead.certainty}] {dead.message}")
                print("    " + quoted(snapshot, dead.page, dead.line, dead.name))
        print(f"{name}: {len({d.name for d in found})} names in {len(found)} places\n", flush=True)


def edited_versions(base, head):
    """Each of a commit's first hunks by itself, as a stand-in for an agent's edit."""
    paths = (p for p in base.differences(head) if language_of(p) and base.blob(p) and head.blob(p))
    for path in islice(paths, 2):
        old, new = (side.read(path).split(b"\n") for side in (base, head))
        hunks = SequenceMatcher(None, old, new).get_opcodes()
        for _, start, end, first, last in [hunk for hunk in hunks if hunk[0] != "equal"][:2]:
            lines = old[:start] + new[first:last] + old[end:]
            yield path, base.with_contents({path: b"\n".join(lines)})


def edits(options):
    counts = Counter()
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            limits = ("--no-merges", "--min-parents=1", f"-n{options.commits}")
            for commit in project.git.run("rev-list", *limits, "HEAD").decode().split():
                base = project.commit(commit + "^")
                for path, head in edited_versions(base, project.commit(commit)):
                    run = Run(project, Scope("range", head, base))
                    is_loaded = may_concern_pages(run.head, base, [path])
                    has_findings = any(check_change(run))
                    counts["edits"] += 1
                    counts["load the rules"] += is_loaded
                    counts["have findings"] += has_findings
                    counts["have findings that the hook misses"] += has_findings and not is_loaded
    print(dict(counts))


def parser_for(description, modes):
    """The command line that the benchmarks of all three rules share."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("mode", choices=modes)
    parser.add_argument("subjects", nargs="+", metavar="FILE|OWNER/NAME")
    parser.add_argument("--clones", type=Path, default=WORK / "clones")
    return parser


def main():
    modes = {"cases": cases, "peers": peers, "mine": mine, "commits": commits, "edits": edits}
    modes["day-one"] = day_one
    parser = parser_for(__doc__, modes)
    parser.add_argument("--commits", type=int, default=300)
    parser.add_argument("--most", type=int, default=12, help="cases to mine from one project")
    parser.add_argument("--all", action="store_true", help="give the linters every stale case")
    options = parser.parse_args()
    modes[options.mode](options)


if __name__ == "__main__":
    main()
