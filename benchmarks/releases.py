"""Public releases and docpin, fetched once through pip and npm into a work folder."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

WORK = Path(__file__).parent.parent / ".tools" / "releases"
DOCPIN = "docpin==1.0.0"


def from_pypi(requirement):
    """The folder that a release is installed in, without its dependencies."""
    folder = WORK / requirement.replace("==", "-")
    if not folder.exists():
        options = ["-q", "--no-deps", "--no-compile", "--only-binary", ":all:"]
        partial = folder.with_name("partial")
        shutil.rmtree(partial, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
        subprocess.run([*pip, *options, "--target", partial, requirement], check=True)
        partial.rename(folder)
    return folder


def from_npm(name, version):
    """The unpacked package."""
    folder = WORK / f"{name.replace('/', '-').lstrip('@')}-{version}"
    if not folder.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        pack = ["npm", "pack", "--silent", f"{name}@{version}"]
        archive = WORK / subprocess.check_output(pack, cwd=WORK, text=True).split()[-1]
        with tarfile.open(archive) as package:
            package.extractall(folder, filter="data")
    return folder / "package"


def sources(language, name, version):
    """A release's source files by path."""
    if language == "python":
        root, pattern = from_pypi(f"{name}=={version}"), "**/*.py"
    else:
        root, pattern = from_npm(name, version), "src/**/*.ts"
    files = sorted(root.glob(pattern))
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def docpin(python=sys.executable):
    """The command that runs docpin."""
    program = "import sys; sys.path.insert(0, sys.argv.pop(1)); from docpin.cli import main"
    return [python, "-P", "-c", program + "; sys.exit(main())", from_pypi(DOCPIN)]


def write_files(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)


def commit(root):
    identity = [
        "-c",
        "gc.auto=0",
        "-c",
        "user.name=Benchmark",
        "-c",
        "user.email=benchmark@example.invalid",
    ]
    for arguments in (["init", "-q"], ["add", "-Af"], ["commit", "-qm", "Release", "--no-verify"]):
        subprocess.run(["git", *identity, *arguments], cwd=root, check=True)
