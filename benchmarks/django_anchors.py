"""`check --all` on 2,000 symbol anchors in Django's source, against `docpin check`.

A pin names its file's blob, so an untouched file is not parsed. The second case appends a comment
to every anchored file, which leaves no such short cut. Figures are CPU time.

    python -m benchmarks.django_anchors [--rounds N]
"""

import argparse
import json
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks import oracles, releases

DJANGO = "5.1.4"
ANCHORS = 2000
MOORLINE = [sys.executable, "-P", "-m", "moorline"]


def make_repository(root):
    """Gives the anchored files."""
    files = releases.sources("python", "django", DJANGO)
    groups = oracles.grouped(oracles.functions("python", files))
    unique = sorted(key for key, group in groups.items() if _docpin_finds(files, group))
    chosen = sorted(random.Random(0).sample(unique, ANCHORS))
    aspects, pins = defaultdict(str), defaultdict(str)
    for number, (path, name) in enumerate(chosen):
        folder, anchor = path.rpartition("/")[0], f"{path}#{name}"
        aspects[folder] += f"  a{number}:\n    description: What {name} guarantees.\n"
        aspects[folder] += f"    anchors: [{json.dumps(anchor)}]\n"
        pins[folder] += f"[pin:{anchor}]\n"
    for folder in aspects:
        purpose = f"description: What Django keeps in {folder}.\naspects:\n{aspects[folder]}"
        files |= {
            f"{folder}/.purpose": purpose.encode(),
            f"{folder}/pins.md": pins[folder].encode(),
        }
    releases.write_files(root, files)
    releases.commit(root)
    cpu_seconds([*MOORLINE, "anchors", "accept", "--all"], root)
    cpu_seconds([*releases.docpin(), "record"], root)
    releases.commit(root)
    return {path for path, _ in chosen}


def _docpin_finds(files, group):
    """docpin resolves no name that is defined twice, or under an `if`, a `try` or a function."""
    path, name, start, *_ = group[0]
    line = files[path].splitlines()[start - 1]
    is_direct = len(line) - len(line.lstrip()) == 4 * name.count(".")
    return len(group) == 1 and is_direct and not group[0].nested


def cpu_seconds(argv, root):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(argv, cwd=root, capture_output=True, text=True)
    if done.returncode or " anchor-" in done.stdout:
        sys.exit(f"{argv} did not pass:\n{done.stdout[-2000:]}{done.stderr}")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(title, root, rounds):
    times = []
    for _ in range(rounds):
        shutil.rmtree(root / ".git/moorline", ignore_errors=True)
        check = [*MOORLINE, "check", "--all"]
        times.append(
            [cpu_seconds(argv, root) for argv in (check, check, [*releases.docpin(), "check"])]
        )
    cold, warm, peer = map(statistics.median, zip(*times, strict=True))
    ratios = f"cold {cold:.2f} s ({peer / cold:.1f}×), warm {warm:.2f} s ({peer / warm:.0f}×)"
    print(f"{title}: docpin {peer:.1f} s; moorline {ratios}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=1)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        anchored = make_repository(root)
        compare("as pinned", root, rounds)
        for path in anchored:
            with open(root / path, "a") as file:
                file.write("# Edited.\n")
        releases.commit(root)
        compare("every file edited", root, rounds)


if __name__ == "__main__":
    main()
