"""The title and the tagline that a site takes from a README."""

import pytest

from moorline.sitegen.site.introduction import introduction, own_title, tagline
from tests.sitegen.support import build, text_of

SAID = "Kiln is a tool that fires pots."


@pytest.mark.parametrize(
    "above",
    [
        "*[Please support our friend.](https://a.b)*",
        "[![Build](a.svg)](https://a.b) [![Docs](b.svg)](https://a.b)",
        "**Documentation:** https://a.b",
        "[Home] • [Install] • [Roadmap]",
        "_Read the docs at [a.b][docs]._",
        "**Kiln is looking for** [maintainers](https://a.b)",
        "> [!NOTE]\n> This branch is for version 3.",
        '<p align="center"><a href="https://a.b"><img src="a.png"></a></p>',
        '<!--\n<p align="center">Kiln is not announced yet.</p>\n-->',
        "Check out the [demo](https://a.b) to see it in action",
        '<a href="https://a.b">Please read this first</a>',
        "We are excited to announce a new team.",
        "“Any glaze you like.”",
        "Firing pots by hand means long nights beside the fire, and many of them crack anyway.",
        "Here is an example:\n\n```\nkiln fire\n```",
    ],
)
def test_what_stands_above_the_introduction_is_passed_over(repo, above):
    with repo.commit({"README.md": f"# Kiln\n\n{above}\n\n{SAID}\n"}).project() as project:
        assert introduction(project.head(), "README.md") == SAID


@pytest.mark.parametrize(
    "readme",
    [
        f'<div align="center">\n  <p>\n    <b>{SAID}</b>\n  </p>\n</div>\n\nMore words here.',
        f"> {SAID}\n\nMore words here.",
        f"{SAID} Here is an example:",
        SAID.replace("pots", "[pots]") + "\n\n[pots]: https://a.b",
        SAID.replace("pots", "[pots][wiki]") + "\n\n[wiki]: https://a.b",
    ],
)
def test_an_introduction_is_read_in_any_of_its_forms(repo, readme):
    with repo.commit({"README.md": readme}).project() as project:
        assert introduction(project.head(), "README.md") == SAID


DESCRIBED = "Fires pottery on a schedule"
MORE = "It watches " + "every cone and " * 10 + "the damper."


@pytest.mark.parametrize(
    ("readme", "manifest", "expected"),
    [
        ("Payments and fraud prevention", ("kiln", DESCRIBED), DESCRIBED),
        ("A schedule for your pottery", ("kiln", DESCRIBED), "A schedule for your pottery"),
        ("Kiln keeps the heat even.", ("kiln", DESCRIBED), "Kiln keeps the heat even."),
        (f"Payments and fraud prevention\n\n{SAID}", ("kiln", DESCRIBED), SAID),
        ("Even heat for potters", ("kiln", "Kiln monorepo"), "Even heat for potters"),
        ("Even heat for potters", ("kiln-docs", "Sets up MkDocs tools"), "Even heat for potters"),
        (f"{SAID} It is fast. {MORE}", ("kiln", ""), f"{SAID} It is fast."),
        (f"{SAID} [Read the docs](https://a.b).", ("kiln", ""), SAID),
        ("Kiln fires `pots[0]` and `[1]`<br/>", ("kiln", ""), "Kiln fires `pots[0]` and `[1]`"),
    ],
)
def test_the_tagline_says_in_brief_what_the_project_is(repo, readme, manifest, expected):
    toml = '[project]\nname = "{}"\ndescription = "{}"\n'.format(*manifest)
    with repo.commit({"README.md": readme, "pyproject.toml": toml}).project() as project:
        assert tagline(project.head(), "README.md") == expected


def test_a_folder_is_not_held_to_the_description_of_the_project(repo):
    files = {"package.json": f'{{\n"description": "{DESCRIBED}"}}', "ui/README.md": "Draws dials."}
    with repo.commit(files).project() as project:
        assert introduction(project.head(), "ui/README.md") == "Draws dials."


@pytest.mark.parametrize(
    ("readme", "address", "title"),
    [
        (f"{SAID} It does so in any weather.\n\n# Features", "", "Kiln"),
        ('<h1><img src="logo.png"></h1>\n\n# Features', "https://github.com/a/kiln", "kiln"),
        ("This is a tool.", "https://github.com/a/kiln", "kiln"),
        ("This is a tool.", "", "Project knowledge"),
    ],
)
def test_a_project_with_no_heading_or_manifest_still_has_a_title(repo, readme, address, title):
    with repo.commit({"README.md": readme}).project() as project:
        assert own_title(project.knowledge(), address) == title


@pytest.mark.parametrize(
    ("readme", "is_shown"),
    [
        ("The complete tool for [pots](https://a.b) and their firing.", False),
        ("It loads shelves, watches cones, logs temperatures and opens the damper.", True),
    ],
)
def test_the_home_page_shows_the_readme_only_if_it_adds_to_the_description(repo, readme, is_shown):
    files = {
        ".purpose": "description: A tool for firing pots\n",
        "README.md": readme,
        "a.py": "A=1",
    }
    assert (readme[:12] in text_of(build(repo.commit(files).path) / "index.html")) == is_shown
