"""How many real changes of a documented value `mention-outdated` catches.

    python -m benchmarks.stated_values mine OWNER/NAME   print cases, to be labelled
    python -m benchmarks.stated_values cases FILE        replay labelled cases
    python -m benchmarks.stated_values sweep OWNER/NAME  alter values, and print each error

A case is a commit that replaced one value by another both in a line of a doc and in the code. It is
replayed with the doc as it was. Projects are cloned as for `benchmarks.mentions`.
"""

import random
import re
from collections import Counter
from functools import partial

from benchmarks.mentions import DOCS, HISTORY, cases, clone, errors_of, parser_for, quoted
from moorline.mentions.check import check_change
from moorline.mentions.edits import is_source
from moorline.opening import project_at
from moorline.repo.words import content_if_held
from moorline.store.run import Run, Scope

TOKEN = r"\d+(?:[.,_]\d+)*|[^\W\d][\w-]*"
SOURCES = ("*.py", "*.js", "*.mjs", "*.cjs", "*.ts", "*.go", "*.rs")
NO_PRODUCT = r"(?i)test|spec|example|bench|docs?/|fixture|vendor"
A_VERSION_OR_A_YEAR = r"\d+(?:\.\d+)+|(?:19|20)\d\d"
ASSIGNED = r"(?:(?<=[^=!<>][=:] )|(?<=\w=))(?:\d{1,9}|[Tt]rue|[Ff]alse)\b(?!\.)"
LINES_APART = 2
SWEPT_FILES = 60


def hunks(project, *arguments):
    """The commit, path, first line, removed lines and added lines of each hunk in a log."""
    options = ("-p", "-U0", "--no-merges", "--min-parents=1", "--no-prefix", "--format=%x01%H")
    log = project.git.ask("--no-literal-pathspecs", "log", *options, *arguments) or ""
    for commit in log.split("\x01")[1:]:
        for file in commit.split("\ndiff --git ")[1:]:
            for line, hunk in re.findall(r"(?m)^@@ -(\d+).*\n((?:[-+].*\n?)+)", file):
                sides = (re.findall(rf"(?m)^\{mark}(.*)", hunk) for mark in "-+")
                yield commit[:12], file.partition(" ")[0], int(line), *sides


def replaced(before, after):
    """The one token in which two lines differ, if it can be a value."""
    old, new = re.findall(TOKEN, before), re.findall(TOKEN, after)
    differing = {pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]}
    if len(old) != len(new) or len(differing) != 1:
        return None
    was, now = differing.pop()
    is_word = was.lower() in ("true", "false") or re.search(rf"(?i)default.{{0,20}}\b{was}", before)
    is_number = was[0].isdigit() and not re.fullmatch(A_VERSION_OR_A_YEAR, was)
    return (was, now) if is_word or is_number else None


def is_replaced_in_code(project, commit, was, now):
    def tokens(lines):
        return Counter(re.findall(TOKEN, re.sub(r"(?<=\d)[,_]", "", " ".join(lines).lower())))

    [was], [now] = tokens([was]), tokens([now])
    for _, path, _, removed, added in hunks(project, "-1", commit, "--", *SOURCES):
        old, new = tokens(removed), tokens(added)
        is_edit = len(removed) < 6 and len(added) < 6 and not re.search(NO_PRODUCT, path)
        if is_edit and was in old - new and now in new - old:
            return True
    return False


def mine(options):
    """At most one case from a commit. This goes by text alone, and shares nothing with the rule."""
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            taken = set()
            for commit, doc, first, removed, added in hunks(project, "-n2000", "--", *DOCS):
                pairs = zip(removed, added, strict=False) if len(removed) == len(added) else ()
                for line, pair in () if re.search(HISTORY, doc) else enumerate(pairs, first):
                    values = commit not in taken and len(taken) < options.most and replaced(*pair)
                    if values and is_replaced_in_code(project, commit, *values):
                        taken.add(commit)
                        print(name, commit, f"{doc}:{line}", ">".join(values), "?", sep="\t")


def is_caught(options, name, commit, place, _values):
    doc, _, line = place.rpartition(":")
    with project_at(clone(name, options)) as project:
        errors, _ = errors_of(project, commit, [doc])
    found = (e.line for e in errors if (e.rule, e.path) == ("mention-outdated", doc))
    return any(abs(at - int(line)) <= LINES_APART for at in found)


def altered(found):
    flipped = {"true": "false", "false": "true", "True": "False", "False": "True"}
    return flipped.get(found[0]) or str(int(found[0]) + 7)


def sweep(options):
    """Alter every number and boolean that a file assigns, in a sample of files, one at a time.

    Real commits seldom alter a value that has a namesake in the docs, and this does it often.
    """
    for name in options.subjects:
        with project_at(clone(name, options)) as project:
            base = project.commit("HEAD")
            files = [p for p in sorted(base.files()) if is_source(p)]
            for path in random.Random(0).sample(files, min(len(files), SWEPT_FILES)):
                code = re.sub(
                    ASSIGNED, altered, content_if_held(base, path).decode(errors="replace")
                )
                head = base.with_contents({path: code.encode()})
                for e in check_change(Run(project, Scope("range", head, base))):
                    if e.rule == "mention-outdated":
                        print(f"{name} {e.path}:{e.line} {e.message}")
                        print("    " + quoted(head, e.path, e.line, e.subject), flush=True)


def main():
    modes = {"mine": mine, "cases": partial(cases, is_caught=is_caught), "sweep": sweep}
    parser = parser_for(__doc__, modes)
    parser.add_argument("--most", type=int, default=6, help="cases to mine from one project")
    options = parser.parse_args()
    modes[options.mode](options)


if __name__ == "__main__":
    main()
