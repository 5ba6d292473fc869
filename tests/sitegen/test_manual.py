"""How the docs are tied to the code, to the files that they take in, and to each other."""

import re

import pytest

from moorline.opening import project_at
from moorline.sitegen.build import build_site
from tests.sitegen.browser import broken_links
from tests.sitegen.support import build, text_of
from tests.sitegen.test_own_docs import CONFIG, TOKEN, published
from tests.support import Repo

CODE = {
    "docs/conf.py": 'default_role = "any"\n',
    "src/kiln/__init__.py": "from kiln.oven import Oven\n",
    "src/kiln/oven.py": """
        class Oven:
            def fire(self):
                self.top_heat = 1


        class GasOven(Oven):
            def fire(self):
                self.top_heat = 2


        def shelf():
            return []
    """,
    "src/kiln/json.py": "class Error(Exception):\n    pass\n",
    "src/kiln/cones.py": "class Error(Exception):\n    pass\n",
}
OVEN = "oven.py.html#def-Oven"
REFERENCES = [
    ("rst", "`fire <kiln.Oven.fire>`", "fire", OVEN),
    ("rst", ":meth:`fire it\n<Oven.fire>`", "fire it", OVEN),
    ("rst", ":exc:`Error <kiln.cones.Error>`", "Error", "cones.py.html#def-Error"),
    ("rst", ".. automodule:: kiln.oven\n   :members:", "kiln.oven", "oven.py.html"),
    ("rst", ".. automodule:: kiln", "kiln", "-_init__.py.html"),
    ("rst", "`hot ones <hot ovens>`", "hot ones", None),
    ("rst", "`top_heat`", "top_heat", "oven.py.html"),
    ("rst", ":exc:`either <Error>`", "either", None),
    ("rst", ":class:`theirs <bakery.Oven>`", "theirs", None),
    ("rst", ":mod:`standard <json>`", "standard", None),
    ("rst", ":meth:`append <shelf.append>`", "append", None),
    ("md", "{meth}`fire <kiln.Oven.fire>`", "fire", OVEN),
    ("md", "[`fire`][kiln.Oven.fire]", "fire", OVEN),
    ("md", "[fire](kiln.Oven.fire)", "fire", OVEN),
    ("md", "[`fire`][f]\n\n[f]: kiln.Oven.fire", "fire", OVEN),
    ("md", "[](kiln.oven)", "kiln.oven", "oven.py.html"),
    ("md", "[theirs](typing.Final)", "theirs", None),
    ("md", "::: kiln.oven", "kiln.oven", "oven.py.html"),
]


@pytest.fixture(scope="module")
def referring(tmp_path_factory):
    pages = {f"docs/p{at}.{row[0]}": row[1] + "\n" for at, row in enumerate(REFERENCES)}
    return build(Repo.create(tmp_path_factory.mktemp("referring"), CODE | pages).path)


def sidebar(file):
    links = re.search(r'(?s)<nav class="ml-sidebar".*?</nav>', file.read_text())[0]
    return re.findall(r">([^<>]+)</a>", links)[1:]


@pytest.mark.parametrize("at", range(len(REFERENCES)), ids=[row[1] for row in REFERENCES])
def test_a_reference_shows_its_words_and_links_to_its_code_or_to_nothing(referring, at):
    markup, _, words, target = REFERENCES[at]
    page = referring / f"manual/docs/p{at}{'-rst' * (markup == 'rst')}.html"
    assert f"P{at} {words} Written in" in text_of(page)
    links = re.findall(r'class="ml-mention" href="[^"]*/([^"/]*)"', page.read_text())
    assert links == ([target] if target else [])


def test_the_index_and_search_have_only_the_words_of_a_reference(referring):
    assert "P0 fire P1 fire it" in text_of(referring / "manual/index.html")
    assert "kiln.Oven.fire" not in published(referring / "assets/moorline/search")


def test_only_a_site_with_a_graph_offers_it(referring, marina):
    assert "Graph as JSON" not in (referring / "index.html").read_text()
    assert "Graph as JSON" in (marina / "index.html").read_text()


def test_a_fragment_is_screened_and_is_part_of_the_page_that_includes_it(repo):
    files = {
        "docs/a.rst": "Kiln\n====\n\n.. include:: about.rst.inc\n\nAt |heat|.\n",
        "docs/about.rst.inc": f"It fires%% slyly%% {TOKEN}\n\n.. include:: ../words.txt\n",
        "words.txt": ".. |heat| replace:: 900\n\n.. include:: docs/about.rst.inc\n",
    }
    with project_at(str(repo.commit(files).path)) as project:
        notes = build_site(project).notes
    site = repo.path / "site"
    assert re.search(
        r"Kiln It fires \[REDACTED.* At 900\.", text_of(site / "manual/docs/a-rst.html")
    )
    assert [word for word in (TOKEN, "slyly") if word in published(site)] == []
    assert "secret at docs/about.rst.inc:1." in " ".join(notes)
    repo.write({"words.txt": ".. |heat| replace:: 1200\n"})
    assert "At 1200." in text_of(build(repo.path) / "manual/docs/a-rst.html")


def test_a_fragment_is_left_out_where_a_page_would_be(repo, tmp_path_factory):
    held = ("private/a.inc", ".hidden/a.inc", "tests/a.inc", "locked.inc", "ignored.inc", "a.yaml")
    files = dict.fromkeys((*held, "part.inc", "skills/a/b.inc"), "Xylophones\n")
    files["draft.inc"] = "---\ndraft: true\n---\nXylophones\n"
    page = "".join(f".. include:: {path}\n\n" for path in (*files, "link.inc"))
    files |= {
        "a.rst": page.replace("part.inc", "part.inc\n   :end-line: 0") + ".. include:: b.inc\n",
        "b.inc": "Zithers\n",
        "skills/a/SKILL.md": "# A\n",
        ".gitignore": "ignored.inc\n",
        ".gitattributes": "locked.inc filter=crypt\n",
        CONFIG: "version: 1\nexclude: [private]\n",
    }
    outside = tmp_path_factory.mktemp("outside") / "a.inc"
    outside.write_text("Xylophones\n")
    (repo.path / "link.inc").symlink_to(outside)
    everything = published(build(repo.commit(files).path))
    assert "Zithers" in everything
    assert "Xylophones" not in everything


def test_the_sidebar_follows_the_toctree_and_tells_pages_of_one_title_apart(repo):
    files = {
        "docs/index.rst": "Kiln\n====\n\nSee :doc:`news`.\n\n.. toctree::\n\n   use\n   news\n",
        "docs/news.rst": "News\n====\n",
        "docs/use.md": "---\ntitle: Use `__init__`\n---\nText\n",
        "NEWS.md": "# News\n",
    }
    assert sidebar(build(repo.commit(files).path) / "manual/index.html") == [
        *("Kiln", "Use __init__", "News (docs/news.rst)", "News (NEWS.md)")
    ]


def test_a_page_stands_for_the_folder_of_its_name(repo):
    files = {
        "docs/setup.md": "# Setup\n",
        "docs/setup/gas.md": "# Gas\n",
        "docs/setup/wood.md": "# Wood\n",
        "docs/cli.md": "Commands.\n",
    }
    site = build(repo.commit(files).path)
    assert sidebar(site / "manual/docs/cli.html") == ["CLI", "Setup"]
    assert sidebar(site / "manual/docs/setup.html") == ["CLI", "Setup", "Gas", "Wood"]
    assert broken_links(site) == []


def test_a_summary_comes_from_the_opening_of_a_page(repo):
    files = {
        "a.md": "# Changes\n\n## 2.0\n\nFixes:\n\n- Vents\n\n## 1.0\n\nThe first firing.\n",
        "b.md": "# Log\n\n## 2.0\n\n- Vents\n\n## 1.0\n\nThe first firing.\n",
        "c.md": "# Oven\n\n## Overview\n\nIt heats.\n\n## More\n",
    }
    front = text_of(build(repo.commit(files).path) / "manual/index.html")
    assert front.endswith("Changes Log Oven It heats.")


def test_the_addresses_of_jekyll_lead_to_their_pages_and_a_computed_one_is_not_broken(repo):
    links = '<a href="{{ site.url }}/x">a</a> [b](/hot/) [c](/guides/cones/) [d][e] [f](/soon/)'
    files = {
        "docs/a.md": f"# A\n\n{links}\n\n[e]: {{{{ site.repository }}}}/issues\n",
        "docs/heat.md": "---\npermalink: /hot/\n---\n# Heat\n",
        "docs/next.md": "---\npermalink: /soon/\ndraft: true\n---\n# Next\n",
        "docs/_guides/cones.md": "# Cones\n",
    }
    with project_at(str(repo.commit(files).path)) as project:
        notes = build_site(project).notes
    page = repo.path / "site/manual/docs/a.html"
    assert "A a b c d f Written" in text_of(page)
    found = re.findall(r'<a href="([^"]*)">([a-f])</a>', page.read_text())
    assert found == [("heat.html", "b"), ("-guides/cones.html", "c")]
    assert re.findall(r"link to (\S+) leads", " ".join(notes)) == ["/soon/"]


def test_a_fragment_is_only_the_file_that_sphinx_would_read_and_may_come_twice(repo):
    named = ("notes.txt", "hot.inc", "/hot.inc", "hot.inc")
    files = {
        "docs/conf.py": "project = 'Kiln'\n",
        "docs/use/a.rst": "".join(f".. include:: {path}\n\n" for path in named),
        "docs/use/hot.inc": "Near.\n",
        "docs/hot.inc": "Top.\n",
        "notes.txt": "Xylophones\n",
    }
    site = build(repo.commit(files).path)
    assert "Near. Top. Near." in text_of(site / "manual/docs/use/a-rst.html")
    assert "Xylophones" not in published(site)


def test_a_link_may_name_a_label_or_any_address_in_front_matter(repo):
    files = {
        "docs/a.md": "# A\n\n[b](Top_heat) [c](/old/) [d](/hot/) [e](/warm/) [f](vents)\n",
        "docs/conf.py": "project = 'Kiln'\n",
        "NOTES.md": '# Notes\n\n<a id="vents"></a>\n',
        "docs/cones.rst": "Cones\n=====\n\n.. _Top_heat:\n\nLimits\n------\n",
        "docs/gas.md": "---\nredirect_from:\n  - /old/\n  - /hot/\n---\n# Gas\n",
        "docs/heat.md": "---\npermalink: /hot/\nredirect_from: [/warm]\n---\n# Heat\n",
    }
    page = build(repo.commit(files).path) / "manual/docs/a.html"
    assert re.findall(r'<a href="([^"]*)">[b-f]</a>', page.read_text()) == [
        *("cones-rst.html#top_heat", "gas.html", "heat.html", "heat.html")
    ]


def test_a_link_to_a_python_object_is_broken_only_where_sphinx_does_not_read_it(repo):
    page = "[a](kiln.Oven) [b](typing.Final) [c](gone.md) [d](gone.py) [e](example.org)\n"
    repo.commit(CODE | {"docs/a.md": page + "[f](genindex)\n", "NOTES.md": "[a](kiln.shelf)\n"})
    with project_at(str(repo.path)) as project:
        notes = " ".join(build_site(project).notes)
    assert [name for name in ("kiln.Oven", "typing.Final", "genindex") if name in notes] == []
    assert all(name in notes for name in ("gone.md", "gone.py", "example.org", "kiln.shelf"))


def test_a_changelog_is_not_named_after_its_latest_release(repo):
    files = {"CHANGELOG.md": "# v1.2.0 (2024-01-02)\n\n- Vents\n", "v1.1.md": "# v1.1.0\n"}
    page = build(repo.commit(files).path) / "manual/CHANGELOG.html"
    assert sidebar(page) == ["CHANGELOG", "v1.1.0"]
    assert "v1.2.0 (2024-01-02) Vents" in text_of(page)
