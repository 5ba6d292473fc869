"""A large project's build shares its work with a second process, and gives the same site."""

import os

import pytest

from moorline.kinds import readers
from moorline.opening import project_at
from moorline.repo.git import discover
from moorline.sitegen.site import markdown, second_process
from moorline.sitegen.site.prose import render_ahead
from moorline.store import documents
from moorline.store.project import Project
from tests.sitegen.support import SMALL, build, contents, wiki_page


def process_id(_project, _knowledge):
    return os.getpid()


def refuse(_project, _knowledge, reason):
    raise ValueError(reason)


@pytest.fixture
def jobs(repo, monkeypatch):
    monkeypatch.setattr(second_process, "WORTH_A_PROCESS", 0)
    with (
        project_at(str(repo.commit(SMALL).path)) as project,
        second_process.jobs_of(project) as running,
    ):
        yield running


def test_the_site_is_the_same_with_a_second_process(repo, monkeypatch):
    pages = {
        f".moorline/wiki/cone-{n}.md": wiki_page(f"Cone {n}", f"See [the next](cone-{n + 1}.md).")
        for n in range(30)
    }
    repo.commit({**SMALL, **pages})
    expected = contents(build(repo.path))
    for cache in (repo.path / ".git/moorline/cache").iterdir():
        cache.unlink()
    monkeypatch.setattr(second_process, "WORTH_A_PROCESS", 0)
    assert contents(build(repo.path, repo.path / "other")) == expected


def test_a_page_that_the_other_process_has_read_is_not_read_again(repo, monkeypatch):
    monkeypatch.setattr(documents, "_BATCH", 2)
    repo.commit({f".moorline/wiki/cone-{n}.md": wiki_page(f"Cone {n}") for n in range(6)})
    read_here = []

    def read(place, path, data):
        if not read_here:
            with project_at(str(repo.path)) as other:
                other.help_to_read(other.worktree())
        read_here.append(path)
        return readers.read(place, path, data)

    with Project(str(repo.path), discover(str(repo.path)), read) as project:
        titles = [entry.title for entry in project.knowledge().entries()]
    assert titles == [f"Cone {n}" for n in range(6)]
    assert read_here == [".moorline/wiki/cone-0.md", ".moorline/wiki/cone-1.md"]


def test_jobs_run_in_one_other_process(jobs):
    first, second = jobs.start(process_id), jobs.start(process_id)
    assert first() == second() != os.getpid()


def test_a_job_that_fails_raises_its_error_in_the_build_and_later_jobs_still_run(jobs):
    failing, later = jobs.start(refuse, "no clay"), jobs.start(process_id)
    with pytest.raises(ValueError, match="no clay"):
        failing()
    assert later() == os.getpid()


def test_rendering_ahead_stops_at_the_first_page_that_is_done(repo, monkeypatch):
    rendered = []
    monkeypatch.setattr(markdown, "render", lambda text, *_, **__: rendered.append(text) or text)
    pages = [(text, "Title") for text in "abcd"]
    with project_at(str(repo.commit(SMALL).path)) as project:
        render_ahead(project, project.knowledge(), pages[1:2])
        render_ahead(project, project.knowledge(), pages)
    assert rendered == ["b", "d", "c"]
