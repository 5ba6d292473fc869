"""How right `mention-incomplete` is on real projects. What their maintainers did is the truth.

    python -m benchmarks.listed_names mine OWNER/NAME      print cases
    python -m benchmarks.listed_names cases FILE           replay cases, each with its page put back
    python -m benchmarks.listed_names commits OWNER/NAME   every warning of the last commits

A case is a commit that added a name to the code, and an entry for it to a page with three or more
like it. A warning is right if the page came to have the name, and the others are to be read.
Projects are cloned as for `benchmarks.mentions`.
"""

import re
from collections import Counter

from benchmarks.mentions import DOCS, HISTORY, clone, findings_of, parser_for, quoted, read_cases
from benchmarks.stated_values import NO_PRODUCT, SOURCES, hunks
from moorline.core.errors import MoorlineError
from moorline.opening import project_at
from moorline.text.prose.shapes import folded

ENTRY = (
    r"(?m)^(?P<mark> *[-*+] +| *\| *|#+ +| +(?=-))[*`\[]*(?:-\w`?[, |]+`?)?"
    r"(?P<name>(?:--)?[A-Za-z][\w.-]{2,})(?:[`*(:=\]]| *\|| *$|  | [-<\[A-Z])"
)
"""A list's item, a table's row, a heading or a row of help that opens with one name."""
FEWEST_ENTRIES = 3


def spellings(text):
    """The words of a text in one style, each whole and in its dotted parts."""
    words = re.findall(r"[\w.-]+", text)
    return {folded(part) for word in words for part in (word, *word.split("."))}


def text_at(project, commit, path):
    return project.git.ask("show", f"{commit}:{path}") or ""


def is_new_to_code(project, commit, name):
    """Whether the commit writes a name, outside comments, in a source file that lacked it."""
    key = folded(name.rpartition(".")[2])
    for _, path, _, _, added in hunks(project, "-1", commit, "--", *SOURCES):
        code = " ".join(re.sub(r"(?:^|\s)(?:#(?!\[)|//|/?\*).*", "", line) for line in added)
        is_written = key in spellings(code) and not re.search(NO_PRODUCT, path)
        if is_written and key not in spellings(text_at(project, commit + "^", path)):
            return True
    return False


def is_new_entry(project, commit, doc, entry):
    page = text_at(project, commit + "^", doc)
    alike = sum(other["mark"] == entry["mark"] for other in re.finditer(ENTRY, page))
    is_new = folded(entry["name"].rpartition(".")[2]) not in spellings(page)
    return is_new and alike >= FEWEST_ENTRIES and is_new_to_code(project, commit, entry["name"])


def mine(options):
    """At most one case from a commit. This goes by text alone, and shares nothing with the rule."""
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            taken = set()
            log = hunks(project, f"-n{options.commits}", "--", *DOCS)
            for commit, doc, _, removed, added in log:
                is_wanted = commit not in taken and len(taken) < options.most
                if is_wanted and not removed and not re.search(HISTORY, doc):
                    entry = re.search(ENTRY, "\n".join(added))
                    if entry and is_new_entry(project, commit, doc, entry):
                        taken.add(commit)
                        print(name, commit, doc, entry["name"], sep="\t", flush=True)


def warnings_of(project, commit, put_back=()):
    found, head = findings_of(project, commit, put_back)
    return [finding for finding in found if finding.rule == "mention-incomplete"], head


def cases(options):
    counts = Counter()
    for name, commit, doc, word in read_cases(options.subjects[0]):
        with project_at(clone(name, options)) as project:
            warnings, _ = warnings_of(project, commit, [doc])
        named = (spellings(w.subject) for w in warnings if w.path == doc)
        caught = any(folded(word.rpartition(".")[2]) in each for each in named)
        counts[caught] += 1
        if not caught:
            print("missed", name, commit, doc, word, flush=True)
    print(f"{counts[True]} of {counts.total()} reported")


def was_added_later(project, commit, warning):
    log = hunks(project, f"{commit}..HEAD", "--", warning.path)
    return any(folded(warning.subject) in spellings(" ".join(added)) for *_, added in log)


def commits(options):
    counts = Counter()
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            limits = ("--no-merges", "--min-parents=1", f"-n{options.commits}")
            for commit in reversed(project.git.run("rev-list", *limits, "HEAD").decode().split()):
                try:
                    warnings, head = warnings_of(project, commit)
                except MoorlineError as error:  # A mirror may lack a large file.
                    print(f"{name} {commit[:10]} was not judged: {error}")
                    continue
                for w in warnings:
                    verdict = "added later" if was_added_later(project, commit, w) else "to read"
                    counts[verdict] += 1
                    print(f"{verdict}: {name} {commit[:10]} {w.path}:{w.line} {w.message}")
                    print("    " + quoted(head, w.path, w.line, ""), flush=True)
    print(f"{counts['added later']} of {counts.total()} names were added to their pages later")


def main():
    modes = {"mine": mine, "cases": cases, "commits": commits}
    parser = parser_for(__doc__, modes)
    parser.add_argument("--commits", type=int, default=100, help="to judge, or of docs to mine")
    parser.add_argument("--most", type=int, default=2, help="cases to mine from one project")
    options = parser.parse_args()
    modes[options.mode](options)


if __name__ == "__main__":
    main()
