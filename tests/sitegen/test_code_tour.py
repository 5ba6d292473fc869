"""Which entry points and files the generated tour chooses, and in what order."""

import re

import pytest

from tests.sitegen.browser import broken_links
from tests.sitegen.support import build, text_of
from tests.support import Repo

CONFIG = {".moorline/config.yaml": "site:\n  publish: [docs, code]\n"}


def python(name, *imports):
    lines = "".join(f"from kiln.{module} import {each}\n" for module, each in imports)
    return f"{lines}\n\nclass {name}:\n    def use(self):\n        return 1\n"


def go(package, function, *imports):
    lines = "".join(f'import "example.org/kiln{path}"\n' for path in imports)
    return f"package {package}\n\n{lines}\nfunc {function} {{\n" + "\tprintln()\n" * 12 + "}\n"


LIBRARY = CONFIG | {
    "pyproject.toml": '[build-system]\n[project]\nname = "kiln"\n[project.scripts]\n'
    'kiln = "kiln.cli:Command"\n',
    "README.md": """
        # Kiln

        Fires pots.

        ## Ovens

        ```python
        from kiln import Oven, checks
        Oven(checks.Level(), checks.Level(1), checks.Level(2))
        ```

        An `Oven` heats. It is no `base.Heated`.
    """,
    ".purpose": "description: Fires pots on a schedule.\n",
    "kiln/.purpose": """
        description: Fires pots on a schedule.
        components:
          base: {description: Abstract base classes., file: ./base.py}
    """,
    "kiln/__init__.py": "from kiln.oven import Oven\nfrom . import glazes\n\n"
    "__all__ = ['Oven', 'glazes']\n",
    "kiln/base.py": python("Heated", ("errors", "Crack")) + "\nT = 1\n",
    "kiln/checks.py": python("Level", ("base", "Heated"), ("exceptions", "Slump")),
    "kiln/cli.py": python("Command", ("oven", "Oven")),
    "kiln/errors.py": python("Crack"),
    "kiln/exceptions.py": python("Slump"),
    "kiln/glazes.py": python("Celadon", ("oven", "Oven"), ("checks", "Level")),
    "kiln/oven.py": python("Oven", ("glazes", "Celadon"), ("errors", "Crack")),
    "speed.py": python("Timing", ("oven", "Oven")),
}
PROGRAM = CONFIG | {
    "go.mod": "module example.org/kiln\n",
    "cmd/kiln/kiln.go": go("main", "main()", ""),
    "cmd/release/main.go": go("main", "main()"),
    "oven.go": "package kiln\n\ntype Oven struct {\n\tHeat int\n}\n",
    "fire.go": go("kiln", "(o *Oven) Fire()", "/cones", "/internal/glob", "/internal/diff"),
    "cones/cones.go": go("cones", "Bend()"),
    "internal/glob/glob.go": "// Vendored from example.com/glob.\n\n" + go("glob", "Match()"),
    "internal/glob/.purpose": "description: Matches the names of files.\n",
    "internal/diff/diff.go": go("diff", "Compare()"),
    "internal/diff/LICENSE": "Somebody else's.\n",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return build(Repo.create(tmp_path_factory.mktemp("library"), LIBRARY).path)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build(Repo.create(tmp_path_factory.mktemp("program"), PROGRAM).path)


def steps(site):
    page = (site / "courses/tour.html").read_text()
    return re.findall(r'ml-syllabus-title"><a [^>]*>([^<]*)', page)


def entries(site):
    page = (site / "tour/code/index.html").read_text()
    return re.findall(r'<h2 id="ml-entry-\d+">(.*?) <small>(.*?)<', page)


def test_a_library_is_entered_by_what_it_exports_and_what_its_docs_use(library):
    assert entries(library) == [
        ("kiln/__init__.py", "a library"),
        ("kiln/checks.py", "part of the library"),
        ("kiln/glazes.py", "part of the library"),
        ("kiln/cli.py", "a program"),
    ]
    assert "Celadon" in text_of(library / "tour/code/index.html")


def test_a_library_opens_at_what_its_docs_mention_and_then_follows_the_imports(library):
    files = ["oven", "glazes", "checks", "base", "errors", "cli"]
    assert steps(library) == ["Entry points", *(f"kiln/{name}.py" for name in files)]


def test_a_stop_leaves_out_slight_definitions_and_keeps_its_id(library):
    page = (library / "tour/code/kiln/base.py.html").read_text()
    assert re.findall(r'id="def-(\w+)"', page) == ["Heated"]
    assert 'data-ml-finish="tour-file:kiln/base.py"' in page


def test_a_folder_that_is_only_described_has_no_page_beside_the_steps(library, program):
    for site in (library, program):
        assert len(list((site / "tour").rglob("*.html"))) == len(steps(site))
        assert broken_links(site) == []


def test_a_program_comes_before_its_packages_and_its_release_script_is_left_out(program):
    assert entries(program) == [
        ("cmd/kiln/kiln.go", "a program"),
        ("example.org/kiln", "a library"),
    ]
    assert "come in: cmd/kiln/kiln.go, example.org/kiln " in text_of(program / "courses/tour.html")


def test_a_program_is_toured_from_its_main_and_without_vendored_code(program):
    assert steps(program)[:3] == ["Entry points", "cmd/kiln/kiln.go", "fire.go"]
    assert sorted(steps(program)[3:]) == ["cones/cones.go", "oven.go"]


def test_a_file_of_methods_shows_them(program):
    assert "fire.go#Oven.Fire" in text_of(program / "tour/code/fire.go.html")


def test_the_sidebar_leaves_out_the_folder_that_all_stops_share(library):
    assert ">oven.py</a>" in (library / "courses/tour.html").read_text()


def test_a_series_gives_way_to_other_files_and_a_project_about_logging_keeps_its_own(repo):
    series, others = [f"cmd_{n}" for n in range(6)], [f"log/sink{n}" for n in range(8)]
    files = {f"kiln/{name}.py": python("Part") for name in series + others}
    toured = steps(build(repo.commit(files).path))
    assert sorted(toured) == [f"kiln/{name}.py" for name in series[:4] + others]


@pytest.mark.parametrize(
    ("readme", "expected"),
    [("oven.Oven(oven.Oven(oven.Oven()))", ["oven"]), ("Fires pots.", ["base", "oven"])],
)
def test_a_package_that_exports_nothing_is_entered_by_its_modules(repo, readme, expected):
    files = {
        "pyproject.toml": '[project]\nname = "kiln"\n',
        "README.md": readme,
        "kiln/LICENSE": "Ours.",
        "kiln/__init__.py": "",
        "kiln/base.py": python("Heated"),
        "kiln/oven.py": python("Oven", ("base", "Heated")),
    }
    site = build(repo.commit(files).path)
    assert entries(site) == [(f"kiln/{name}.py", "part of the library") for name in expected]
    assert {"kiln/oven.py", "kiln/base.py"} <= set(steps(site))


def test_a_sentence_that_starts_like_an_import_does_not_put_the_library_first(repo):
    readme = "# kiln\n\nPotters\nuse kiln to fire pots, and learn\nfrom kiln's logs.\n"
    site = build(repo.commit(PROGRAM | {"README.md": readme}).path)
    assert entries(site)[0] == ("cmd/kiln/kiln.go", "a program")


def test_a_program_keeps_what_it_imports_from_any_folder_and_shows_none_of_its_tests(repo):
    body = "() {\n" + "    println!();\n" * 12 + "}\n"
    files = {
        "Cargo.toml": '[package]\nname = "kiln"\n',
        "src/main.rs": f"mod benchmark;\nuse benchmark::measure;\nfn main{body}",
        "src/benchmark/mod.rs": f"pub fn measure{body}#[ignore]\n#[test]\nfn it_measures{body}",
        "benchmarks/speed.rs": f"pub fn speed{body}",
    }
    site = build(repo.commit(CONFIG | files).path)
    assert steps(site) == ["Entry points", "src/main.rs", "src/benchmark/mod.rs"]
    page = (site / "tour/code/src/benchmark/mod.rs.html").read_text()
    assert re.findall(r'id="def-(\w+)"', page) == ["measure"]
