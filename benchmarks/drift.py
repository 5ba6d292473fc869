"""Missed changes and false alarms over public releases, beside docpin and a hash of the lines.

Every function of the older release is anchored three ways: by its lines, by its name, and by the
lines of one statement in it. Then the newer release takes its place, and the real command line
is asked. The language's own parser says what really changed. Exits 1 if a target is missed.

    python -m benchmarks.drift [--verbose] [python:click:7.0:7.1.2 typescript:immer:9.0.21:10.0.0]
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

if not __package__:  # Run as a script.
    sys.path[0] = str(Path(__file__).parent.parent)

from benchmarks import oracles, releases

PAIRS = (
    "python:click:7.0:7.1.2",
    "python:flask:1.0.4:1.1.0",
    "python:flask:2.3.3:3.0.0",
    "python:requests:2.27.1:2.28.0",
    "python:jinja2:2.10.3:2.11.0",
    "python:werkzeug:0.14.1:0.15.0",
    "typescript:rxjs:6.6.7:7.0.0",
    "typescript:rxjs:7.0.0:7.8.1",
    "typescript:@reduxjs/toolkit:1.9.7:2.0.1",
    "typescript:immer:9.0.21:10.0.0",
    "typescript:mobx:6.3.0:6.10.0",
    "typescript:@tanstack/query-core:4.36.1:5.0.0",
)
MODES = ("lines", "symbol", "statement")
TOOLS = ("moorline", "docpin", "line hash")
MOST_FALSE_ALARMS = 0.005


def cases(language, old, new):
    """Each anchor with its mode, and whether its code changed."""
    before = [found for found in oracles.functions(language, old) if not found.nested]
    after = oracles.Release(oracles.functions(language, new))
    choose = random.Random(0).choice
    found = {}
    for (path, name), group in oracles.grouped(before).items():
        found[f"{path}#{name}"] = "symbol", after.symbol_changed(group)
    for function in before:
        anchor = f"{function.path}:{function.start}-{function.end}"
        found[anchor] = "lines", after.function_changed(function)
        if function.statements:
            start, end, tree = choose(function.statements)
            changed = after.statement_changed(function, tree)
            found.setdefault(f"{function.path}:{start}-{end}", ("statement", changed))
    return found


def run(argv, root):
    done = subprocess.run(argv, cwd=root, capture_output=True, text=True)
    if done.returncode > 1 or done.stderr:
        sys.exit(f"{argv} failed:\n{done.stderr}")
    return done.stdout


def replay(old, new, anchors):
    """For each tool: whether it raises an alarm, for each anchor that it could record."""
    moorline = [sys.executable, "-P", "-m", "moorline", "anchors"]
    aspects = (f"  a{n}: {{anchors: [{json.dumps(a)}]}}\n" for n, a in enumerate(anchors))
    knowledge = {
        ".purpose": ("description: A release.\naspects:\n" + "".join(aspects)).encode(),
        "pins.md": "".join(f"[pin:{anchor}]\n" for anchor in anchors).encode(),
    }
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        releases.write_files(root, old | knowledge)
        releases.commit(root)
        run([*moorline, "accept", "--all"], root)
        run([*releases.docpin(), "record"], root)
        pinned = _moorline(moorline, root)
        if set(pinned.values()) != {"ok"}:
            sys.exit(f"not pinned: {[anchor for anchor in pinned if pinned[anchor] != 'ok']}")
        recorded = _docpin(root)
        for path in old:
            (root / path).unlink()
        releases.write_files(root, new)
        releases.commit(root)
        return {
            "moorline": {a: s not in ("ok", "moved") for a, s in _moorline(moorline, root).items()},
            "docpin": {a: s != "OK" for a, s in _docpin(root).items() if recorded[a] == "OK"},
            "line hash": {a: _lines(old, a) != _lines(new, a) for a in anchors if "#" not in a},
        }


def _moorline(program, root):
    rows = json.loads(run([*program, "status", "--format", "json"], root))["anchors"]
    return {row["anchor"]: row["status"] for row in rows}


def _docpin(root):
    rows = re.findall(r"\[([A-Z]+)\] (\S+)", run([*releases.docpin(), "status"], root))
    return {anchor: status for status, anchor in rows}


def _lines(files, anchor):
    path, start, end = re.fullmatch(r"(.*):(\d+)-(\d+)", anchor).groups()
    return files.get(path, b"").splitlines()[int(start) - 1 : int(end)]


def score(pair, verbose):
    """Counts by mode and tool."""
    language, name, *versions = pair.split(":")
    old, new = (releases.sources(language, name, version) for version in versions)
    truth = cases(language, old, new)
    if not truth:
        sys.exit(f"{pair}: the older release has no {language} functions")
    counts = defaultdict(Counter)
    for tool, alarms in replay(old, new, list(truth)).items():
        for anchor, alarm in alarms.items():
            mode, changed = truth[anchor]
            counts[mode, tool][{True: "changed", False: "same", None: "in doubt"}[changed]] += 1
            if changed is not None and alarm != changed:
                counts[mode, tool]["missed" if changed else "false"] += 1
                if verbose and tool == "moorline":
                    print(f"    {'MISSED' if changed else 'false alarm'}: {mode} {anchor}")
    return counts


def report(title, counts):
    print(title)
    for mode in MODES:
        ours = counts[mode, "moorline"]
        cells = (
            f"{tool} {c['missed']} missed, {c['false']} false ({c['false'] / (c['same'] or 1):.2%})"
            for tool in TOOLS
            if (c := counts[mode, tool])
        )
        sizes = ", ".join(f"{ours[word]} {word}" for word in ("changed", "same", "in doubt"))
        print(f"  {mode:<9} {sizes} | {' | '.join(cells)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pairs", nargs="*", default=PAIRS, metavar="LANGUAGE:PACKAGE:OLD:NEW")
    parser.add_argument("--verbose", action="store_true", help="name each wrong verdict")
    arguments = parser.parse_args()
    totals = defaultdict(lambda: defaultdict(Counter))
    for pair in arguments.pairs:
        counts = score(pair, arguments.verbose)
        report(pair, counts)
        for key, counter in counts.items():
            totals[pair.partition(":")[0]][key] += counter
    for language, counts in totals.items():
        report(f"all {language}", counts)
    ours = [counts[mode, "moorline"] for counts in totals.values() for mode in MODES]
    return int(any(c["missed"] or c["false"] > MOST_FALSE_ALARMS * c["same"] for c in ours))


if __name__ == "__main__":
    sys.exit(main())
