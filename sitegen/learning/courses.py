"""The courses section: its front page, and a page for each course, lesson and quiz."""

import json
from collections.abc import Iterator

from moorline.core.model import Entry
from moorline.text.strings import counted

from ..site.context import Site
from ..site.facts import changed_rules, disputed_rules
from ..site.files import CodeFacts
from ..site.model import ASSETS as ASSET_FOLDER
from ..site.model import Section, SitePage
from .outline import Course, Outline, Place, Step, places_in
from .quizzes import paper
from .tour import ASSETS, tour_pages

_FRONT = "courses/index.md"
_FIRST_SCRIPTS = ("course-data.js", "course-store.js", "quiz-attempt.js")
"""What course.js builds on, in the order that they need each other."""


def courses_section(site: Site, facts: CodeFacts) -> Iterator[Section]:
    """A repository with no course gets a tour in its place."""
    outline = Outline(site)
    courses = list(outline.courses.values())
    tour, pages = (None, []) if courses else tour_pages(site, facts)
    places: dict[str, list[Place]] = {}
    for course in courses:
        for name, place in places_in(course).items():
            places.setdefault(name, []).append(place)
    loose = [s for s in outline.steps.values() if s.kind != "course" and s.id not in places]
    shelf = Course(Step("", "", "Courses", path=_FRONT), loose)
    places |= {name: [place] for name, place in places_in(shelf).items()}
    entries = {entry.id: entry for entry in outline.entries}
    in_order = [step.id for course in courses for step in (course.about, *course.steps)]
    for name in dict.fromkeys([*in_order, *entries]):
        if name in entries:
            pages.append(_page(site, outline, entries[name], places.get(name, [])))
    if not pages:
        return
    listed = [tour] if tour else courses
    html = site.render("course-index.html", courses=listed, loose=loose)
    front = SitePage(_FRONT, "Courses", html, assets=ASSETS)
    start = (listed[0].about if listed else loose[0]).path
    resume = site.render("course-resume.html", courses=[*listed, shelf])
    yield Section(
        "courses",
        "Courses",
        _summary(outline, tour),
        [_with_scripts(page) for page in (front, *pages)],
        start,
        on_home=resume,
        files={f"{ASSET_FOLDER}course-data.js": _catalog(site, outline, tour)},
    )


def _with_scripts(page: SitePage) -> SitePage:
    return page._replace(assets=tuple(dict.fromkeys((*_FIRST_SCRIPTS, *page.assets))))


def _catalog(site: Site, outline: Outline, tour: Course | None) -> bytes:
    """What any page needs to recognise this site's progress, and to end an exam on time."""
    exams = (paper(site, entry) for entry in outline.entries if entry.fields.get("time_limit"))
    catalog = {
        "ids": list(outline.steps),
        "stops": [step.id for step in tour.steps] if tour else [],
        "exams": [exam.rules for exam in exams if exam.slots],
    }
    return f"window.moorlineCourses = {json.dumps(catalog, separators=(',', ':'))};\n".encode()


def _summary(outline: Outline, tour: Course | None) -> str:
    if tour:
        return f"A tour of the code in {counted(len(tour.steps), 'stop')}."
    kinds = [entry.kind for entry in outline.entries]
    nouns = (("course", ""), ("lesson", ""), ("quiz", "quizzes"))
    counts = [counted(kinds.count(kind), kind, plural) for kind, plural in nouns if kind in kinds]
    return ", ".join(counts) + "."


def _page(site: Site, outline: Outline, entry: Entry, places: list[Place]) -> SitePage:
    about: Step = outline.steps[entry.id]
    shared = {
        "entry": entry,
        "about": about,
        "places": places,
        "prerequisites": outline.prerequisites(entry),
    }
    assets = ASSETS
    if entry.kind == "course":
        html = site.render("course.html", course=outline.courses[entry.id], **shared)
    elif entry.kind == "lesson":
        rules = changed_rules(site.publication, entry)
        disputed = disputed_rules(site.publication, entry)
        html = site.render("course-lesson.html", changed_rules=rules, disputed=disputed, **shared)
    else:
        html = site.render("quiz.html", paper=paper(site, entry), **shared)
        assets += ("quiz.css", "quiz.js")
    is_step = entry.kind != "course" and places[0].course.about.kind == "course"
    parent = places[0].course.about.path if is_step else ""
    return SitePage(about.path, entry.title, html, entry.kind, entry.description, parent, assets)
