"""`moorline wiki validate` against okflint, on one seeded bundle, in CPU time.

python -m benchmarks.wiki_validate [--pages 5000] [--runs 3]
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

TARGET = 5
PER_FOLDER = 50
OKFLINT = Path(__file__).parent.parent / ".tools/okf/bin/okflint"
WORDS = (
    "berth tide keel draught pontoon booking refund season harbour mooring swell chart depth "
    "arrival ledger invoice skipper token gate signal the of and a to in is for with each"
).split()
PAGE = """\
---
type: Metric
title: {title}
description: {description}
resource: https://data.invalid/{number}
tags: [{tags}]
status: stable
generated: {{ by: writer/1.0, at: 2026-06-20T22:53:05Z }}
verified:
  - {{ by: process:nightly, at: 2026-06-25T09:00:00Z }}
sources:
  - id: handbook
    resource: https://docs.invalid/{number}
    title: {title}
---

# Definition

{text}[^handbook]

# Schema

| Column | Type | Description |
|---|---|---|
{rows}

# Examples

```sql
SELECT berth, SUM(amount) FROM ledger_{number} GROUP BY berth
```

{links}

[^handbook]: {title}
"""


def path_of(number):
    return f"folder-{number // PER_FOLDER}/page-{number}.md"


def write_bundle(bundle, pages):
    """Pages about as large as those of OKF's own sample bundles, and one fault for both to find."""
    draw = random.Random(7)

    def words(count, between=" "):
        return between.join(draw.choices(WORDS, k=count))

    for number in range(pages):
        linked = (path_of(draw.randrange(pages)) for _ in range(5))
        text = PAGE.format(
            number=number,
            title=words(4),
            description=words(16),
            tags=words(3, ", "),
            text="\n\n".join(words(60) for _ in range(3)),
            rows="\n".join(f"| `{words(2, '_')}` | STRING | {words(8)} |" for _ in range(6)),
            links="\n".join(f"* [{words(2)}]({draw.choice(('/', '../'))}{to})" for to in linked),
        )
        file = bundle / path_of(number)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text if number != pages // 2 else text.replace("type: Metric\n", ""))
        with (file.parent / "index.md").open("a") as index:
            index.write("" if number % PER_FOLDER else "# Pages\n\n")
            index.write(f"* [Page {number}]({file.name}) - {words(8)}\n")


def cpu_seconds(argv, faulty):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    done = subprocess.run(argv, capture_output=True, text=True)
    if done.returncode != 1 or faulty not in done.stdout:
        sys.exit(f"{argv[0]} did not find the fault in {faulty}:\n{done.stdout}{done.stderr}")
    return used() - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=5000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if not OKFLINT.exists():
        sys.exit("okflint is not installed: run `make tools`")
    with tempfile.TemporaryDirectory() as scratch:
        bundle, manifest = Path(scratch, "bundle"), Path(scratch, "okflint.yaml")
        write_bundle(bundle, options.pages)
        # No hygiene rules: okflint does the least that it can.
        reserved = {"index": "index.md", "log": "log.md"}
        base = {"roots": [{"path": str(bundle)}], "reserved_files": reserved}
        manifest.write_text(json.dumps({"okf_version": "0.2", "base": base}))
        program = os.path.join(os.path.dirname(sys.executable), "moorline")
        commands = (
            [program, "wiki", "validate", bundle, "--format", "json"],
            [OKFLINT, "validate", "--manifest", manifest, "--json"],
        )
        faulty = path_of(options.pages // 2)
        # Both start from compiled modules, as an installed program does. The first run makes them.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = os.path.join(scratch, "bytecode")
        for argv in commands:
            cpu_seconds(argv, faulty)
        runs = [[cpu_seconds(argv, faulty) for argv in commands] for _ in range(options.runs)]
    ours, theirs = map(median, zip(*runs, strict=True))
    print(f"{options.pages:,} pages: moorline {ours:.2f} s, okflint {theirs:.2f} s of CPU")
    print(f"{theirs / ours:.1f} times faster; the target is {TARGET}")
    return int(theirs / ours < TARGET)


if __name__ == "__main__":
    sys.exit(main())
