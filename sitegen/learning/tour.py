"""The pages of the generated tour."""

from collections.abc import Iterator, Sequence
from posixpath import commonpath
from typing import NamedTuple

from moorline.core.model import bare_name
from moorline.core.paths import basename, parent
from moorline.graph.tour import Stop, tour
from moorline.kinds.courses.content import reading_minutes
from moorline.kinds.purposes.fields import purpose_fields
from moorline.text.strings import listed

from ..site.consent import CODE
from ..site.context import Site
from ..site.excerpts import excerpt_of
from ..site.files import CodeFacts
from ..site.model import SitePage
from .code_tour import file_stops
from .entry_points import entry_points
from .outline import Course, Step, has_drifted, places_in, with_totals

ASSETS: tuple[str, ...] = ("course.css", "course-store.js", "course.js")
_TITLE = "A tour of the code"
_DESCRIPTION = "Where the code starts, its most used files, and the rules that matter most."
_FRONT = "courses/tour.md"
_EXCERPT_LINES, _BUSIEST = 40, 8


class _Draft(NamedTuple):
    """A stop whose page can be rendered once its place in the tour is known."""

    step: Step
    template: str
    context: dict[str, object]
    needs: Sequence[str] = ()
    """The ids of the earlier steps that it builds on."""
    label: str = ""
    """A shorter title for the sidebar."""


def tour_pages(site: Site, facts: CodeFacts) -> tuple[Course | None, list[SitePage]]:
    """The tour as a course, and its pages: the project, its code, then its folders' rules."""
    kinds = ("purpose", "component", "flow", "aspect", "gate", "signal")
    code = list(_of_code(site, facts)) if CODE in site.published else []
    stops = tour(site.entries(*kinds), site.links)
    folders = [
        _Draft(_step(site, stop), "course-stop.html", {"stop": stop}, [_id(n) for n in stop.needs])
        for stop in stops
        if not code or _adds_to_the_code(stop)
    ]
    root = [draft for draft in folders if draft.step.id == _id("purpose:.")]
    drafts = {draft.step.id: draft for draft in (*root, *code, *folders)}
    steps = {name: draft.step for name, draft in drafts.items()}
    if not steps:
        return None, []
    about = Step("tour", "course", _TITLE, _DESCRIPTION, _FRONT)
    course = Course(with_totals(about, list(steps.values())), list(steps.values()))
    html = site.render("course-tour.html", course=course, folders=len(site.entries("purpose")))
    pages = [SitePage(_FRONT, _TITLE, html, "course", _DESCRIPTION, assets=ASSETS)]
    places = places_in(course)
    for step, template, context, needs, label in drafts.values():
        html = site.render(
            template,
            about=step,
            places=[places[step.id]],
            prerequisites=[steps[name] for name in needs if name in steps],
            **context,
        )
        page = SitePage(step.path, step.title, html, "", step.description, _FRONT, ASSETS)
        pages.append(page._replace(label=label))
    return course, pages


def _of_code(site: Site, facts: CodeFacts) -> Iterator[_Draft]:
    entries = entry_points(site, facts) if site.excerpts else []
    if entries:
        busiest = sorted(facts.changes.items(), key=lambda item: (-item[1].total, item[0]))
        names = [f"`{entry.title}`" for entry in entries]
        said = "Where users come in: " + listed(names)
        name, path = "tour-start", "tour/code/index.md"
        step = Step(name, "lesson", "Entry points", said, path, 2, {name: True})
        yield _Draft(
            step, "course-entries.html", {"entries": entries, "busiest": busiest[:_BUSIEST]}
        )
    stops = file_stops(site, facts, entries)
    shared = commonpath([parent(stop.path) for stop in stops] or [""])
    for stop in stops:
        main, name = stop.definitions[0], "tour-file:" + stop.path
        said = ", ".join(f"`{found.name}`" for found in stop.definitions[:4])
        context: dict[str, object] = {
            "stop": stop,
            "file": facts.tree.describe(stop.path),
            "known": facts.of_file(stop.path),
            "excerpt": excerpt_of(site.knowledge, stop.path, main.start, main.end, _EXCERPT_LINES),
        }
        step = Step(name, "lesson", stop.path, said, f"tour/code/{stop.path}.md", 3, {name: True})
        yield _Draft(step, "course-file.html", context, (), stop.path[len(shared) :].lstrip("/"))


def _adds_to_the_code(stop: Stop) -> bool:
    """Descriptions of a folder and its files are the code map's. A lesson needs more to tell."""
    fields = purpose_fields(stop.purpose)
    is_related = any(part.kind == "flow" or part.edges for part in stop.parts)
    return bool(is_related or stop.rules or fields["context"] or fields["rules"])


def _id(purpose_id: str) -> str:
    return "tour:" + bare_name(purpose_id)


def _step(site: Site, stop: Stop) -> Step:
    purpose = stop.purpose
    shown = (purpose, *stop.parts, *stop.rules)
    words = [*(entry.description for entry in shown), *purpose_fields(purpose)["context"]]
    step_id = _id(purpose.id)
    return Step(
        step_id,
        "lesson",
        purpose_fields(purpose)["folder"] or "The whole project",
        purpose.description,
        "tour/" + basename(site.path_of(purpose.id) or ""),
        reading_minutes(" ".join(words)) + len(stop.rules),
        {step_id: True},
        drifted=any(has_drifted(site, rule.id) for rule in stop.rules),
    )
