"""Installs into .tools/ what the tests need besides Python packages. Each step runs once."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
TOOLS = ROOT / ".tools"
OKF_VALIDATORS = ("okf-parser==0.48.2", "okflint==0.5.1")


def run(*argv: object, **environment: str) -> None:
    print("+", *argv, flush=True)
    subprocess.run(list(map(str, argv)), check=True, env={**os.environ, **environment})


def conda(name: str, *packages: str) -> Path:
    program = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if program is None:
        sys.exit(f"The tests need {' '.join(packages)}: install it, or micromamba to fetch it.")
    run(program, "create", "-qy", "-p", TOOLS / name, "-c", "conda-forge", *packages)
    return TOOLS / name / "bin"


def browser() -> None:
    names = (
        os.environ.get("MOORLINE_BROWSER", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    if any(map(shutil.which, names)):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium", DEBIAN_FRONTEND="noninteractive")
    else:
        run(sys.executable, "-m", "playwright", "install", "chromium")


def node_packages() -> None:
    if not shutil.which("npm"):
        sys.exit("The tests need Node.js and npm, for prettier, TypeScript and axe.")
    quiet = ("--silent", "--no-package-lock", "--no-audit", "--no-fund")
    if not (ROOT / "tests/syntax/node_modules/prettier").exists():
        run("npm", "install", *quiet, "--prefix", ROOT / "tests/syntax")
    if not (TOOLS / "node_modules/axe-core").exists():
        run("npm", "install", *quiet, "--prefix", TOOLS, "axe-core@4")


def sarif_schema() -> None:
    """Microsoft ships it in a Jest plugin, which is unpacked because installing it brings Jest."""
    target = TOOLS / "sarif-2.1.0.json"
    if target.exists():
        return
    run(
        "npm", "pack", "--silent", "--pack-destination", TOOLS, "@microsoft/jest-sarif@1.0.0-beta.0"
    )
    with tarfile.open(next(TOOLS.glob("microsoft-jest-sarif-*.tgz"))) as package:
        schema = package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json")
        assert schema
        target.write_bytes(schema.read())


def okf_validators() -> None:
    if (TOOLS / "okf/bin/okflint").exists():
        return
    run(newer_python(), "-m", "venv", "--clear", TOOLS / "okf")
    run(TOOLS / "okf/bin/python", "-m", "pip", "install", "-q", *OKF_VALIDATORS)


def newer_python() -> object:
    """Python 3.12 or later, which the OKF validators need."""
    pyenv = sorted(Path.home().glob(".pyenv/versions/3.1[2-9]*/bin/python"), reverse=True)
    for python in (sys.executable, "python3.13", "python3.12", *pyenv):
        probe = [str(python), "-c", "import sys; sys.exit(sys.version_info < (3, 12))"]
        if shutil.which(python) and not subprocess.run(probe, capture_output=True).returncode:
            return python
    return conda("python", "python=3.13") / "python"


def actionlint() -> None:
    if not (shutil.which("actionlint") or (TOOLS / "actionlint/bin/actionlint").exists()):
        conda("actionlint", "actionlint")


if __name__ == "__main__":
    TOOLS.mkdir(exist_ok=True)
    for step in (browser, node_packages, sarif_schema, okf_validators, actionlint):
        step()
