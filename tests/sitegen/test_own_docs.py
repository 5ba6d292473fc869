"""A repository in which nobody wrote a knowledge file: its docs, its files and its tour."""

import re

import pytest

from moorline.opening import project_at
from moorline.sitegen.build import build_site
from moorline.sitegen.site.dialects import as_github_markdown
from tests.sitegen.browser import broken_links
from tests.sitegen.support import build, contents, text_of, wiki_page
from tests.support import Repo

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "F6g7H8"
CONFIG = ".moorline/config.yaml"
PROJECT = {
    "pyproject.toml": '[project]\nname = "kiln"\n',
    "README.md": "# Kiln\n\nFires pots. Read [the guide](docs/guide.md).\n",
    "kiln/__init__.py": "from kiln.oven import Oven\n\n__all__ = ['Oven']\n",
    "kiln/oven.py": '''
        from kiln.cones import Cone


        class Oven:
            """Heats a chamber."""

            def fire_slowly(self):
                return Cone("bellows")

            def cool_down(self):
                return None
    ''',
    "kiln/cones.py": "class Cone:\n    def __init__(self, name):\n        self.name = name\n",
    "docs/index.md": "# Welcome\n\n[Zebra](zebra.md), then [the guide](guide/#firing).\n",
    "docs/zebra.md": "# Zebra\n\n[a](nowhere.md) [b](#zebra) [c](#hoof) %%[d](hushed.md)%%\n",
    "docs/guide.md": f"""
        # Guide

        ![A plan](img/plan.png?raw=true) and {TOKEN}.

        ## Firing

        Call `Oven.fire_slowly()`, as in [the source](../kiln/oven.py).

        ## Cooling

        Call `Oven.cool_down()`.
    """,
    "docs/img/plan.png": b"\x89PNG\r\n",
    "docs/api.rst": "Reference\n=========\n\nSee :class:`kiln.Oven` and :doc:`zebra`.\n",
    "docs/next.md": "---\ndraft: true\n---\n# Unannounced\n",
    "AGENTS.md": "# Agents\n\nNever whistle.\n",
}


def published(site):
    return b"".join(contents(site).values()).decode(errors="replace")


@pytest.fixture(scope="module")
def kiln(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("kiln"), PROJECT)
    oven = repo.path / "kiln/oven.py"
    oven.write_text(oven.read_text().replace("cool_down", "vent"))
    repo.git("commit", "-qam", f"Fix the venting with {TOKEN}")
    with project_at(str(repo.path)) as project:
        return repo.path / "site", build_site(project).notes


def test_docs_are_published_in_their_own_order_with_working_links_and_images(kiln):
    site, notes = kiln
    front = text_of(site / "manual/index.html")
    assert front.index("Welcome") < front.index("Zebra") < front.index("Guide")
    assert 'href="guide.html#firing"' in (site / "manual/docs/index.html").read_text()
    assert 'href="../manual/docs/guide.html"' in (site / "code/root.html").read_text()
    assert '-plan.png" alt="A plan"' in (site / "manual/docs/guide.html").read_text()
    assert 'href="zebra.html"' in (site / "manual/docs/api-rst.html").read_text()
    assert broken_links(site) == []
    assert len([note for note in notes if "docs/zebra.md" in note and "nowhere.md" in note]) == 1
    assert [note for note in notes if "#hoof" in note] == [n for n in notes if "#" in n] != []


def test_a_mention_links_to_its_code_and_a_stale_one_is_marked_in_its_section(kiln):
    firing, cooling = (kiln[0] / "manual/docs/guide.html").read_text().split('<h2 id="cooling"')
    assert 'oven.py.html#def-Oven"><code>Oven.fire_slowly()' in firing
    assert "out of date" not in firing
    assert "out of date" in cooling
    assert re.search(r'<mark class="ml-stale"[^>]*>[\w.]*cool_down</mark>', cooling)
    assert "cool_down" in text_of(kiln[0] / "attention.html")


def test_a_file_shows_its_definitions_docs_imports_and_history(kiln):
    page = text_of(kiln[0] / "code/files/kiln/oven.py.html")
    for words in ("Heats a chamber", "Guide › Firing", "kiln/cones.py", "2 commits", "1 fix"):
        assert words in page


def test_the_tour_goes_from_the_entry_point_through_the_files_in_order(kiln):
    tour = text_of(kiln[0] / "courses/tour.html")
    assert tour.index("Entry points") < tour.index("kiln/oven.py") < tour.index("kiln/cones.py")
    assert "Oven" in text_of(kiln[0] / "tour/code/index.html")
    assert 'Cone("bellows")' in text_of(kiln[0] / "tour/code/kiln/oven.py.html")


def test_secrets_comments_drafts_and_instructions_are_not_published(kiln):
    everything = published(kiln[0])
    assert [
        word for word in (TOKEN, "hushed", "Unannounced", "whistle") if word in everything
    ] == []


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({CONFIG: "version: 1\nsite: {title: Pots}\n"}, set()),
        ({".github/workflows/site.yml": "- run: moorline build --out x\n"}, set()),
        ({"Dockerfile": 'RUN ["moorline", "build"]\n'}, set()),
        ({"publish.py": "import moorline\n\nmoorline.load().build()\n"}, set()),
        ({CONFIG: "version: 1\nsite: {publish: [instructions, code]}\n"}, {"whistle", "bellows"}),
    ],
)
def test_a_site_that_was_set_up_publishes_only_what_its_owner_lists(repo, files, shown):
    repo.write(PROJECT | files).stage().git("commit", "-qm", "Light the fire")
    everything = published(build(repo.path))
    words = ("Zebra", "nowhere.md", "whistle", "bellows", "Light the fire")
    assert {word for word in words if word in everything} == shown


def test_every_file_of_a_large_folder_has_a_page_with_what_is_declared_elsewhere(repo):
    rule = "description: Root.\naspects:\n  no-sand:\n    description: Keep sand out.\n"
    files = {f"big/f{number}.py": "" for number in range(152)}
    site = build(repo.write(files | {".purpose": rule + "    applies-to: [big/**]\n"}).path)
    assert "f99.py" in text_of(site / "code/folders/big.html")
    for page in ("code/folders/big.html", "code/files/big/f99.py.html"):
        assert "Keep sand out" in text_of(site / page)


def test_a_file_shows_each_fact_that_context_gives(marina):
    page = text_of(marina / "code/files/marina/bookings/book.py.html")
    facts = ("leaves out the night of departure", "Value: 28", "Enforcement: Finding a free berth")
    assert [fact for fact in facts if fact not in page] == []


def test_a_banner_is_no_title_and_a_required_name_is_no_definition(repo):
    files = {
        "docs/a.md": '<h1 align="center">Kiln</h1>\n\n## Glazing\n\nCall `mixGlaze()`.\n',
        "docs/b.md": "<h1>Kiln</h1>\n\n**Contents**\n- [A](#a)\n  - [B](#b)\n\n## Vents\n",
        "lib/mix.js": "function mixGlaze () {\n  return 1\n}\nmodule.exports = { mixGlaze }\n",
        "lib/use.js": "const {\n  mixGlaze\n\n} = require('./mix')\nclass Dip {\n\n}\n",
    }
    site = build(repo.write(files).path)
    page = (site / "manual/docs/a.html").read_text()
    assert "<h1>Glazing</h1>" in page
    assert "<h1>Vents</h1>" in (site / "manual/docs/b.html").read_text()
    assert "mix.js.html#def-mixGlaze" in page
    assert "mixGlaze" not in text_of(site / "code/files/lib/use.js.html")


def test_a_constructor_has_the_methods_of_its_prototype_and_a_getter_is_no_definition(repo):
    code = """
        function Oven () {
          function local () {}
        }
        Object.defineProperties(Oven.prototype, {
          heat: {
            get () {
              return 1
            }
          },
          cool: {
            value: function () {
              return 2
            }
          }
        })
        Oven.prototype.fire = function () {}
        module.exports = Oven
    """
    page = build(repo.write({"lib/oven.js": code}).path) / "code/files/lib/oven.js.html"
    assert re.findall(r'id="def-(\w+)"', page.read_text()) == ["Oven"]
    assert re.search(r"Methods: fire\b(?!,)", text_of(page))


def test_a_wiki_lists_its_folders_once_unless_someone_has_described_them(repo, marina):
    assert "Subdirectories" not in text_of(marina / "wiki/index.html")
    index = "# Subdirectories\n\n* [a](a/index.md)\n* [b](b/index.md) - Start here\n"
    files = {"index.md": index, "a/a.md": wiki_page("A"), "b/b.md": wiki_page("B")}
    site = build(repo.write({f".moorline/wiki/{n}": text for n, text in files.items()}).path)
    assert "Subdirectories a b - Start here" in text_of(site / "wiki/index.html")


def test_a_wiki_keeps_its_indexes_and_log_and_shows_its_tree(repo):
    files = {
        "index.md": "# Wiki\n\nBegin with glazes.\n\n* [Half-baked](draft.md) - not ready\n",
        "log.md": f"# Log\n\n## 2026-01-02\n\n* **Creation**: [Ash](glazes/ash.md) {TOKEN}\n",
        "draft.md": wiki_page("Half-baked", more="confidence: 0.2\n"),
        "glazes/index.md": "# Glazes\n\nTest each on a tile.\n",
        "glazes/ash.md": wiki_page("Ash"),
    }
    site = build(repo.write({f".moorline/wiki/{n}": text for n, text in files.items()}).path)
    assert re.search("Begin with glazes.*Folders ?glazes 1 page", text_of(site / "wiki/index.html"))
    assert "Test each on a tile" in text_of(site / "wiki/glazes/index.html")
    assert 'href="glazes/ash.html"' in (site / "wiki/log.html").read_text()
    assert [word for word in (TOKEN, "Half-baked") if word in published(site)] == []


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('!!! warning "Hot"\n\n    Stand back.\n', "> [!WARNING]\n> **Hot**\n> \n> Stand back."),
        ("::: tip\nWait.\n:::\n", "> [!TIP]\n> Wait."),
        ("::: kiln.Oven\n    :members:\n", "`kiln.Oven`"),
        ("## Heat {#hot}\n", '## Heat<a id="hot"></a>'),
        ("```\n!!! note\nimport a from 'b'\n```", "```\n!!! note\nimport a from 'b'\n```"),
    ],
)
def test_the_markup_of_other_generators_is_rewritten_outside_code(written, expected):
    assert as_github_markdown("a.md", written).strip() == expected


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ('draft: "true"', None),
        ('"Private":\ttrue', None),
        ("publish: 'no'", None),
        ("draft: [true\n- a", None),
        ("draft: false\ntitle: Setup # to do", "Setup"),
        ("title: 'It''s \"x\"'", 'It\'s "x"'),
    ],
)
def test_front_matter_is_read_as_people_write_it(repo, head, title):
    files = {"docs/a.md": f"---\n{head}\n---\nXylophones.\n", "docs/b.md": "# B\n"}
    site = build(repo.commit(files).path)
    assert ("Xylophones" in published(site)) == bool(title)
    assert not title or f"{title} Xylophones." in text_of(site / "manual/docs/a.html")


def test_a_toctree_gives_the_order(repo):
    index = "Kiln\n====\n\n.. toctree::\n\n   topics/zebra\n   topics/ant\n"
    pages = {f"docs/topics/{name.lower()}.rst": f"{name}\n=====\n" for name in ("Ant", "Zebra")}
    front = text_of(
        build(repo.commit({"docs/index.rst": index, **pages}).path) / "manual/index.html"
    )
    assert front.index("Zebra") < front.index("Ant")


@pytest.mark.parametrize(
    ("path", "page", "wanted"),
    [
        ("a.md", 'First\nimport the file "a.csv"', 'First\nimport the file "a.csv"'),
        ("a.mdx", 'import { Tab } from "@theme/Tab";\nText', "Text"),
        (
            "a.mdx",
            'import {\n  A,\n} from "./a"\n\n<A b={c} />\n\n```\n<A />\n```',
            "```\n<A />\n```",
        ),
        ("a.rst", "`Proxy <the proxy_>`_\n\n.. _The Proxy: p", "[Proxy](<p>)"),
        ("a.md", "!!! note\n\tBody", "> [!NOTE]\n> Body"),
        (
            "a.md",
            "- One\n\n  !!! tip\n      Body\n- Two",
            "- One\n\n\n  > [!TIP]\n  > Body\n\n- Two",
        ),
        (
            "a.md",
            ":::note\n:::tip\nIn\n:::\nOut\n:::",
            "> [!NOTE]\n> \n> > [!TIP]\n> > In\n> \n> Out",
        ),
        ("a.md", "[](){#up} [a](b){.button} `(c){.d}`", '<a id="up"></a> [a](b) `(c){.d}`'),
        ("a.rst", "<b>x</b> [a](b) ``<i>``", "\\<b>x\\</b> [a\\](b) ``<i>``"),
        (
            "a.rst",
            "Python_, `A B`_, x_\n\n.. _python: p\n.. _a b: q",
            "[Python](<p>), [A B](<q>), x_",
        ),
        ("a.rst", ".. |v| replace:: 1.0\n\nText", "Text"),
    ],
)
def test_another_generators_markup_keeps_its_words(path, page, wanted):
    assert as_github_markdown(path, page).strip() == wanted


@pytest.mark.parametrize(("publish", "is_shown"), [("[docs, code]", True), ("[docs]", False)])
def test_an_included_example_is_shown_where_code_may_be(repo, publish, is_shown):
    page = "Firing\n======\n\n.. literalinclude:: /examples/fire.py\n"
    files = {"docs/a.rst": page, "docs/examples/fire.py": f'bellows = "{TOKEN}"\n'}
    site = build(repo.commit({**files, CONFIG: f"site: {{publish: {publish}}}"}).path)
    assert ("bellows" in text_of(site / "manual/docs/a-rst.html")) == is_shown
    assert TOKEN not in published(site)


def test_a_link_finds_a_page_whose_name_has_a_number(repo):
    files = {"site2/docs/a.md": "# A\n\n[Joins](/docs/recipes/joins)\n"}
    site = build(repo.commit({**files, "site2/docs/2.recipes/0008-joins.md": "# Joins\n"}).path)
    assert '0008-joins.html">Joins</a></p>' in (site / "manual/site2/docs/a.html").read_text()


def test_the_tour_starts_at_the_programs_and_not_at_the_maintainers_tools(repo):
    program = "package main\n\nfunc main() {\n\tfire()\n}\n"
    files = {
        "go.mod": "module example.org/kiln\n",
        "cmd/kiln/kiln.go": program,
        "tools/check/main.go": program,
        "src/bin/glaze.rs": "fn main() {}\n",
    }
    said = text_of(build(repo.commit(files).path) / "courses/tour.html")
    assert "Where users come in: cmd/kiln/kiln.go" in said and "src/bin/glaze.rs" in said
    assert "tools/check/main.go" not in said.partition("Where users")[2].partition("min")[0]


def test_a_file_lists_its_methods_and_the_home_page_takes_no_licence_for_a_tagline(repo):
    files = {
        "pyproject.toml": '[project]\nname = "kiln"\ndescription = "Fires pots"\n',
        "README.md": "# Kiln\n\n## Licence\n\nSee the file.\n",
    }
    site = build(repo.commit(PROJECT | files).path)
    assert "Methods: fire_slowly" in text_of(site / "code/files/kiln/oven.py.html")
    assert "Fires pots" in text_of(site / "index.html")
    assert "See the file" not in text_of(site / "index.html")


def test_the_tour_finds_a_built_program_and_passes_over_what_is_no_part_of_the_product(repo):
    function = "export function {}() {{\n  const a = 1;\n  return a;\n}}\n"
    files = {
        "package.json": '{"name": "kiln", "private": true, "bin": {"kiln": "dist/run.js"}}',
        "src/cli/run.ts": function.format("run"),
        "website/src/button.js": function.format("Button"),
    }
    site = build(repo.commit(files).path)
    assert "src/cli/run.ts" in text_of(site / "tour/code/index.html")
    assert "button.js" not in text_of(site / "courses/tour.html")


def test_the_nav_of_mkdocs_gives_the_order_and_tells_pages_of_one_title_apart(repo):
    nav = "redirects: {old.md: b.md}\nnav:\n- English: z.md\n- Spanish: b.md\n"
    files = {"mkdocs.yml": nav, "docs/b.md": "# Tutorial\n", "docs/z.md": "# Tutorial\n"}
    site = build(repo.commit(files | {"docs/_sidebar.md": "# Menu\n"}).path)
    front = text_of(site / "manual/index.html")
    assert "English Spanish" in front and "Menu" not in front


def test_the_build_names_the_line_of_a_doc_that_it_redacted(repo):
    repo.commit({**PROJECT, "docs/keys.md": f"# Keys\n\nUse `{TOKEN}`.\n"})
    with project_at(str(repo.path)) as project:
        notes = [note for note in build_site(project).notes if "Redacted" in note]
    assert len(notes) == 1
    assert "docs/keys.md:3" in notes[0]
    assert TOKEN not in notes[0]
