"""What the hooks cost with thousands of pages, in interpreter starts.

The repository of `benchmarks.speed` is measured twice: as it is, and with pages that mention its
files and functions. A figure is a ratio of medians: of wall time, as the budgets are, and in
brackets of CPU time, children included.
"""

import argparse
import itertools
import random
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.large_repo import LONG_FILE, WORDS, folder_of, git, make_repository
from benchmarks.speed import UNBOUND_FILE, Bench, install

_names = itertools.count()


def add_pages(root, folders, pages):
    """Pages of about 3 KB. Each is about a function of its own, and links to the one before it."""
    chance = random.Random(3)
    for number in range(pages):
        source = f"{folder_of(number % folders)}/module{3 + number // folders % 7}.py"
        with open(root / source, "a") as file:
            file.write(f"\ndef handle_case_{number}(order, limit=5):\n    return order * limit\n")
        sections = [
            f"## {chance.choice(WORDS)} {part}\n\n{' '.join(chance.choices(WORDS, k=70))}.\n"
            for part in range(5)
        ]
        page = root / f"docs/part{number // 100}/page{number}.md"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(
            f"# Case {number}\n\n`handle_case_{number}()` in `{source}` follows `step1`. See "
            f"[before](page{max(number - 1, number // 100 * 100)}.md).\n\n"
            f"```python\nhandle_case_{number}(order, limit=2)\n```\n\n" + "\n".join(sections)
        )
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Add the docs")
    git(root, "gc", "-q")


def clocks():
    return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(argv, cwd, stdin=b""):
    """A command's wall and CPU seconds."""
    before = clocks()
    subprocess.run(argv, cwd=cwd, input=stdin, stdout=subprocess.DEVNULL, check=False)
    return [now - then for now, then in zip(clocks(), before, strict=True)]


def medians(runs):
    return [statistics.median(clock) for clock in zip(*runs, strict=True)]


def editing_a_body(bench):
    file = bench.root / UNBOUND_FILE
    file.write_text(file.read_text().replace("total = ", f"total = {next(_names)} + ", 1))
    return bench.edit_hook("post-edit", "PostToolUse", UNBOUND_FILE)


def renaming(bench):
    """Each round renames a function that one page mentions."""
    number = next(_names) % bench.folders
    path = f"{folder_of(number)}/module3.py"
    file = bench.root / path
    file.write_text(file.read_text().replace("def handle_case", "def treat_case", 1))
    return bench.edit_hook("post-edit", "PostToolUse", path)


def staging_a_page(bench):
    return bench.staged(*["docs/part0/page1.md"] * (bench.root / "docs").exists())


def checking_all(bench):
    bench.edit(UNBOUND_FILE)
    return bench.command("check", "--all")


ROWS = [
    ("post-edit, nothing bound", 5, editing_a_body),
    ("post-edit, anchored file", 9, lambda b: b.edit_hook("post-edit", "PostToolUse", LONG_FILE)),
    ("post-edit, reporting a rename", "", renaming),
    ("check --staged, 5 files", 14, Bench.staged),
    ("the same, and a page", "", staging_a_page),
    ("check --all, after an edit", "", checking_all),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folders", type=int, default=5000, help="of ten source files each")
    parser.add_argument("--pages", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--keep", type=Path, help="make the repositories here, and use them again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        work = options.keep or Path(temporary)
        scripts = install(work / "env")
        benches = [Bench(work / kind / str(options.folders), scripts) for kind in ("bare", "docs")]
        if not benches[0].root.exists():
            make_repository(benches[0].root, options.folders, benches[0].program)
            shutil.copytree(benches[0].root, benches[1].root)
            add_pages(benches[1].root, options.folders, options.pages)
        start = [scripts / "python", "-c", "pass"], work
        for bench in benches:
            git(bench.root, "reset", "-q", "--hard")
            print(f"Cold `check --all`, {bench.root.parent.name}: {timed(*bench.cold())[0]:.1f} s")
        print(f"| Work | Budget | Without pages | With {options.pages:,} |\n|---|---|---|---|")
        for name, budget, situation in ROWS:
            for bench in benches:
                bench.reset()
                timed(*situation(bench))
            samples = [
                [*(timed(*situation(bench)) for bench in benches), timed(*start)]
                for _ in range(options.rounds)
            ]
            *costs, unit = map(medians, zip(*samples, strict=True))
            cells = (f"{wall / unit[0]:.1f} ({cpu / unit[1]:.1f}) |" for wall, cpu in costs)
            print(f"| {name} | {budget} |", *cells, flush=True)


if __name__ == "__main__":
    main()
