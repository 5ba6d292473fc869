"""`moorline build` against MkDocs Material with pruned navigation, on the same Markdown.

python -m benchmarks.site_build [--pages 2000]

Each seeded page has about 4 KB of English, five headings, two Python blocks, a table and 13 links,
and there are 50 to a folder. Times are CPU seconds, children included. Both sites have search.
The two run at the same time: on shared cores, CPU time varies by a quarter from minute to minute.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from pydoc_data.topics import topics

COLD_TARGET, EDIT_TARGET = 2, 4
WIKI = ".moorline/wiki"
MKDOCS_YML = f"""\
site_name: Peer
docs_dir: repo/{WIKI}
theme: {{name: material, font: false, features: [navigation.prune]}}
markdown_extensions: [tables, toc, pymdownx.highlight, pymdownx.superfences]
"""


def page_text(number, count, words, chance):
    def prose(length):
        start = chance.randrange(len(words) - length)
        return " ".join(words[start : start + length]).capitalize() + "."

    def link():
        other = chance.randrange(count)
        return f"[{prose(2)[:-1]}](../part-{other // 50}/page-{other}.md)"

    def code():
        name, limit = chance.choice(words).lower(), chance.randrange(1000)
        return (
            f'```python\ndef {name}_{number}(items, limit={limit}):\n    """{prose(7)}"""\n'
            "    kept = [item for item in items if item.size < limit]\n"
            f'    if not kept:\n        raise ValueError("{prose(3)}")\n'
            "    return sorted(kept, key=len)\n```"
        )

    title = f"{prose(3)[:-1]} {number}"
    blocks = [f"---\ntype: Concept\ntitle: {title}\ndescription: {prose(12)}\n---", f"# {title}"]
    for links in (3, 3, 3, 2, 2):
        paragraph = " ".join(f"{prose(96 // links)} {link()}." for _ in range(links))
        blocks += [f"## {prose(3)[:-1]}", paragraph]
    rows = "\n".join(f"| {prose(2)} | {chance.randrange(99)} | {prose(5)} |" for _ in range(4))
    blocks += [code(), f"| Name | Size | Note |\n|---|---|---|\n{rows}", code()]
    return "\n\n".join(blocks) + "\n"


def make_repository(repo, count):
    words = re.findall(r"[A-Za-z]+", " ".join(topics.values()))
    chance = random.Random(8)
    for number in range(count):
        file = repo / WIKI / f"part-{number // 50}" / f"page-{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(page_text(number, count, words, chance))
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid")
    for arguments in (
        ("init",),
        ("add", "-A"),
        (*identity, "commit", "--no-verify", "-m", "Pages"),
    ):
        subprocess.run(["git", *arguments], cwd=repo, check=True, capture_output=True)


def start(folder, *arguments):
    env = {**os.environ, "NO_MKDOCS_2_WARNING": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([sys.executable, "-m", *arguments], cwd=folder, env=env, **quiet)


def cpu_seconds(process):
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, process.args
    return usage.ru_utime + usage.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pages", type=int, default=2000)
    count = parser.parse_args().pages
    with tempfile.TemporaryDirectory() as name:
        folder, repo = Path(name), Path(name, "repo")
        make_repository(repo, count)
        (folder / "mkdocs.yml").write_text(MKDOCS_YML)
        # MkDocs keeps nothing between builds, so one run stands for both.
        mkdocs = start(folder, "mkdocs", "build", "--strict")
        cold = cpu_seconds(start(repo, "moorline", "build"))
        with (repo / WIKI / "part-0" / "page-0.md").open("a") as file:
            file.write("\nAn edit about xylophones.\n")
        edited = cpu_seconds(start(repo, "moorline", "build"))
        assert "xylophones" in (repo / "site/wiki/part-0/page-0.html").read_text()
        peer = cpu_seconds(mkdocs)
    print(f"MkDocs Material, {count:,} pages: {peer:.1f} s")
    rows = (("cold", cold, COLD_TARGET), ("after one edit", edited, EDIT_TARGET))
    for label, seconds, target in rows:
        print(
            f"moorline build, {label}: {seconds:.1f} s, "
            f"{peer / seconds:.1f} times faster (target {target})"
        )
    return int(any(peer / seconds < target for _, seconds, target in rows))


if __name__ == "__main__":
    sys.exit(main())
