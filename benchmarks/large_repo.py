"""A seeded repository of any size: ten source files, one `.purpose` and one anchor a folder."""

import random
import subprocess
from pathlib import Path

WORDS = (
    "order refund invoice ledger basket voucher parcel courier tariff account session token "
    "report export import schedule quota retry timeout currency address customer warehouse"
).split()
LONG_FILE = "src/area0/unit0/module0.py"
"""Anchored, and 500 lines long."""


def folder_of(number):
    return f"src/area{number // 50}/unit{number % 50}"


def module(chance, functions, imported=None):
    lines = [f"from {imported.replace('/', '.')} import module1", ""] if imported else []
    for number in range(functions):
        first, second = chance.sample(WORDS, 2)
        lines += [
            f"def step{number}({first}, {second}):",
            f"    total = {first} * {chance.randrange(2, 9999)}",
            f"    return total + len({second})",
            "",
            "",
        ]
    return "\n".join(lines)


def purpose(chance, number):
    about = " ".join(chance.sample(WORDS, 4))
    uses = f'    uses: ["#unit-{chance.randrange(number)}"]\n' if number else ""
    return (
        f"description: Handles the {about} work of one team.\n"
        f"components:\n  unit-{number}:\n    description: Keeps each {about} in step.\n"
        f"    file: module0.py\n{uses}"
        f"aspects:\n  rule-{number}:\n    description: The {about} total must stay positive.\n"
        f'    anchors: ["{folder_of(number)}/module0.py#step0"]\n'
        f'    applies-to: ["#unit-{number}"]\n'
    )


def git(root, *arguments):
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid")
    subprocess.run(["git", *identity, "-c", "gc.auto=0", *arguments], cwd=root, check=True)


def make_repository(root: Path, folders: int, program: Path):
    """Write, pin, commit and pack it, as a clone would be."""
    chance = random.Random(1)
    for number in range(folders):
        folder = root / folder_of(number)
        folder.mkdir(parents=True)
        (folder / ".purpose").write_text(purpose(chance, number))
        for index in range(10):
            imported = folder_of(chance.randrange(number)) if number and index == 2 else None
            (folder / f"module{index}.py").write_text(module(chance, 4, imported))
    (root / LONG_FILE).write_text(module(chance, 100))
    (root / ".moorline").mkdir()
    (root / ".moorline/config.yaml").write_text("version: 1\nlevel: standard\n")
    git(root, "init", "-qb", "main")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Add the code")
    subprocess.run(
        [program, "anchors", "accept", "--all"], cwd=root, check=True, capture_output=True
    )
    git(root, "add", "-A")
    git(root, "commit", "-qm", "Pin the anchors")
    git(root, "gc", "-q")
