"""One change to a small project, judged against one page."""

from textwrap import dedent

from moorline.mentions.check import check_change
from moorline.store.run import Run, Scope

MANIFESTS = {
    "pyproject.toml": '[project]\nname = "kiln"\ndependencies = ["requests>=2"]\n'
    '[project.scripts]\nkiln = "kiln.cli:main"\n',
    "kiln/__init__.py": "",
}
GO = {"go.mod": "module example.com/kiln\n"}
CARGO = {"Cargo.toml": '[package]\nname = "kiln"\n'}
NPM = {"package.json": '{"name": "kiln"}'}
_SCRIPT = "".join(f"export const heat{n} = {n};\n" for n in range(12))


def judged(repo, page, before, after, name="docs/guide.md", rule="mention-"):
    """The findings for a page when files go from `before` to `after`.

    A pair in `after` replaces its first text with its second, and None removes the file.
    """
    repo.commit({**MANIFESTS, **before, name: page})
    edited = {
        path: dedent(before[path]).replace(*new) if isinstance(new, tuple) else new
        for path, new in after.items()
    }
    assert all(edited[path] != dedent(before.get(path, "")) for path in edited)
    found = repo.write(edited).findings(rule=rule)
    if found:
        assert heard_after_an_edit(repo) >= {(f["path"], f["line"], f["rule"]) for f in found}
    return found


def heard_after_an_edit(repo):
    """What the edit hook finds. It passes over most edits at a glance, and must not miss these."""
    with repo.project() as project:
        run = Run(project, Scope("edit", project.worktree(), project.head()))
        return {(found.path, found.line, found.rule) for found in check_change(run)}


def names(findings):
    """What each finding is about, which its message opens with."""
    return sorted(finding["message"].split("`")[1] for finding in findings)


def errors(repo, page, before, after, name="docs/guide.md"):
    """The names about which `judged` gives an error, in the order of the findings."""
    found = judged(repo, page, before, after, name)
    return [f["message"].split("`")[1] for f in found if f["severity"] == "error"]


def block(language, text):
    """An example in Markdown."""
    return f"```{language}\n{text}\n```\n"


def fixed(repo, page, before, after, name="docs/guide.md"):
    """The page after `moorline fix`."""
    judged(repo, page, before, after, name)
    repo.run("fix")
    return repo.read(name)


def standing(repo, files):
    """What `check --all` says of the mentions in some files."""
    repo.commit({**MANIFESTS, **files})
    return [found["message"] for found in repo.findings("--all", rule="mention-")]


def moved(old, new, text=_SCRIPT):
    """The `before` and `after` of a file that moves."""
    return {old: text}, {old: None, new: text}
