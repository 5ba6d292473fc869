"""Starts a build, checking that the `site` extra is installed before importing any of it."""

import gc
import os
import sys
from importlib.util import find_spec

from moorline.core.errors import MoorlineError
from moorline.core.installation import install_command
from moorline.core.terminal import quote
from moorline.repo.lock import locked
from moorline.store.project import Project

from .site.model import Built
from .site.output import Output
from .site.progress import Progress

BUILDERS = ("mkdocs", "zensical")
_EXTRA = "jinja2 material math_core mkdocs multimark nh3 pygments"


def build_site(
    project: Project,
    out: str | os.PathLike[str] | None = None,
    *,
    into: str | os.PathLike[str] | None = None,
    builder: str = "mkdocs",
    show_progress: bool = False,
) -> Built:
    """Build the work tree's site in `out`, or write its pages `into` a team's own MkDocs site.

    With neither, the site goes to `site/` in the project. A failure leaves the folder as it was.
    """
    if out and into:
        raise MoorlineError("--out builds a whole site and --into writes pages for yours; give one")
    if builder not in BUILDERS:
        raise MoorlineError(f"'{builder}' is no builder; use {' or '.join(BUILDERS)}")
    _require_extra("mkdocs" if into else builder)
    folder = os.fspath(into or out or os.path.join(project.root, "site"))
    with locked(folder):  # A second build waits, since it reuses the files of the first.
        return _build(project, Output(folder), None if into else builder, Progress(show_progress))


def _build(project: Project, output: Output, builder: str | None, progress: Progress) -> Built:
    """Make and publish the pages. With no builder, they are for a team's own site."""
    from .site.second_process import jobs_of

    into = builder is None
    # A build makes millions of objects but few cycles. Collecting less often saves a tenth.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        with jobs_of(project) as jobs:
            from .assemble import assemble  # Only now, as a second process can work meanwhile.

            built = assemble(project, jobs, output, builder, progress)
        inside = os.path.realpath(output.folder).startswith(os.path.realpath(project.root) + os.sep)
        if inside and not into:  # Otherwise hooks would see the site as new files.
            output.add({".gitignore": b"*\n"})
        if into:  # Mark the scripts as generated, so that they need no purpose or review.
            output.add({".gitattributes": b"* linguist-generated\n"})
        progress.step("Writing")
        # A whole site is often post-processed, so an edit there is named and not refused.
        if edited := output.publish(replace_edited=not into):
            built.notes.append(
                f"Replaced what was edited after the last build: {', '.join(edited)}"
            )
    finally:
        gc.set_threshold(*thresholds)
        progress.end()
    return built


def _require_extra(builder: str) -> None:
    if not all(map(find_spec, _EXTRA.split())):
        raise MoorlineError(
            f"building a site needs the `site` extra. Install it with:\n  {install_command('site')}"
        )
    if find_spec(builder) is None:
        command = f"{quote(sys.executable)} -m pip install {builder}"
        raise MoorlineError(f"{builder} is not installed. Install it with:\n  {command}")
