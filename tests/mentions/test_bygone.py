"""What only looks dead already: a stand-in, a reader's own file, or a name that lives elsewhere."""

import pytest

from moorline.mentions import history


def test_what_is_quoted_built_or_a_stand_in_is_not_dead(repo):
    page = (
        "[Folder](config.md#custom_dir), [none](config.md#none), [index](llms.txt).\n\n"
        "Copy `build/kiln.h` and run `kiln/issue-XXXX.py`, then `kiln/lost.py`.\n"
    )
    files = {"config.md": "# Config\n\n> #### custom_dir\n", "kiln/a.py": "", "build/a.sh": ""}
    found = repo.commit({**files, "CONTRIBUTING.md": page}).findings("--all", rule="mention-")
    assert sorted(finding["message"] for finding in found) == [
        "config.md has no heading `#none`",
        "the path kiln/lost.py leads nowhere",
    ]


@pytest.mark.parametrize("is_tested", [True, False])
def test_a_name_that_the_tests_have_kept_all_along_is_not_dead(repo, is_tested):
    test = "def test_filter():\n    assert render('{{ x|to_nice_yaml }}')\n" if is_tested else ""
    files = {"tests/test_a.py": test, "docs/a.md": "Use `to_nice_yaml`.", "kiln/__init__.py": ""}
    repo.commit({**files, "kiln/tools.py": "def to_nice_yaml(): ...\n"})
    repo.commit({"kiln/tools.py": "x = 1\n"})
    assert len(repo.json("init", "--dry-run")["dead"]) == (not is_tested)


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ('<!-- ALL-CONTRIBUTORS-LIST:START -->\n<td><a href="#design-a">x</a></td>\n', 0),
        ('<td><a href="#design-a">x</a></td>\n', 1),
        ("[a](a.md) [b](b.md) [c](c.md) [d](d.md) [this](README.md)", 0),
        ("[a](a.md) [b](b.md) [c](c.md) [this](README.md)", 3),
        ("[Below](#options)\n\n<!-- include: options.md -->\n", 0),
        ("## send(data[, mask][, callback])\n\n[Up](#senddata-mask-callback)\n", 0),
        ("[Second tab](#__tabbed_1_2)", 0),
        ("Write `from client import BOARD`.", 0),
    ],
)
def test_a_link_that_was_never_meant_to_lead_here_is_not_dead(repo, page, count):
    repo.commit({"README.md": f"# Kiln\n\n{page}", "scripts/client.py": "x = 1\n"})
    assert len(repo.findings("--all", rule="mention-")) == count


@pytest.mark.parametrize(("package", "count"), [("pots-devtools", 0), ("clay", 1)])
def test_a_page_about_a_package_that_was_split_off_has_no_dead_names(repo, package, count):
    page = f"```js\nimport {{ Panel }} from '{package}'\n```\n\nCall `useDevtools()`.\n"
    files = {"package.json": '{"name": "pots"}', "docs/tools.md": page}
    repo.commit({**files, "src/tools.js": "export function useDevtools() {}\n"})
    repo.commit({"src/tools.js": None})
    assert len(repo.json("init", "--dry-run")["dead"]) == count


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("```python\nPARSERS = ['kiln.parsers.XMLParser']\n```\n", 1),
        ("```python\nPARSERS = ['kiln_xml.parsers.XMLParser']\n```\n", 0),
        ("## Parsers\n\nUse `XMLParser`.\n", 1),
        ("## Third party packages\n\nUse `XMLParser`.\n", 0),
        ("```python\nclass Mine(Parser):\n    def read_all(self):\n```\n\n`Parser.read_all`\n", 1),
    ],
)
def test_a_class_that_went_to_another_package_is_not_dead(repo, page, count):
    code = "class XMLParser: ...\nclass Parser:\n    def read_all(self): ...\n"
    repo.commit({"kiln/__init__.py": "", "kiln/parsers.py": code, "docs/a.md": page})
    repo.commit({"kiln/parsers.py": "class Parser: ...\n"})
    assert len(repo.json("init", "--dry-run")["dead"]) == count


@pytest.mark.parametrize(
    ("page", "count"),
    [("# Glaze\n\nCall *`mix_glaze`* first.\n", 1), ("Take `mix_glaze` from clay.\n", 0)],
)
def test_a_line_that_was_rewritten_long_after_the_name_died_is_not_dead(
    repo, monkeypatch, page, count
):
    repo.commit({"kiln/a.py": "def mix_glaze(): ...\n", "docs/a.md": "Call `mix_glaze` first.\n"})
    repo.commit({"kiln/a.py": "x = 1\n"}).commit({"docs/a.md": page})
    assert len(repo.json("init", "--dry-run")["dead"]) == 1
    monkeypatch.setattr(history, "RECENT_COMMITS", 1)
    with repo.commit({"kiln/b.py": ""}).project() as project:
        assert len(history.dead_already(project.knowledge())) == count


@pytest.mark.parametrize(
    ("name", "page", "others", "count"),
    [
        ("CONTRIBUTING.md", "`make quick`", {}, 1),
        ("CONTRIBUTING.md", "`make quick`", {"a/Makefile.common.in": "quick:\n"}, 0),
        ("CONTRIBUTING.md", "In `env`, run `make down`.", {"env/Makefile": "%:\n"}, 0),
        ("site/content/a.md", "![](img/a.png)", {"site/img/b.png": ""}, 1),
        ("site/content/a.md", "![](img/a.png)", {"site/static/img/a.png": ""}, 0),
        ("kiln/skills/a/SKILL.md", "Run `./hooks/h.sh`.", {"kiln/hooks/a.py": ""}, 0),
        ("kiln/skills/a/SKILL.md", "Run `./bin/h.sh`.", {"kiln/skills/a/bin/a.py": ""}, 1),
        ("AGENTS.md", "## Adding a step\n\nIn `kiln/step.py`.", {"kiln/a.py": ""}, 1),
        ("HACKING.md", "## Adding a step\n\nIn `kiln/step.py`.", {"kiln/a.py": ""}, 0),
        ("HACKING.md", "## The steps\n\nIn `kiln/step.py`.", {"kiln/a.py": ""}, 1),
        ("AGENTS.md", "```\nStores   kiln/, clay/\n```\n", {"kiln/a.py": ""}, 0),
        ("AGENTS.md", "See `pkg/client/Run`.", {"pkg/client/a.go": ""}, 0),
        ("README.md", "[Oven](api.md#kiln.Oven)", {"api.md": "# API\n"}, 0),
        ("AGENTS.md", "Name it `kiln/mycommand.py`.", {"kiln/a.py": ""}, 0),
    ],
)
def test_what_another_file_provides_or_a_page_makes_up_is_not_dead(repo, name, page, others, count):
    repo.commit({"Makefile": "all:\n", name: page, **others})
    assert len(repo.findings("--all", rule="mention-")) == count


@pytest.mark.parametrize(("left", "count"), [("x = 1\n", 1), (None, 0)])
def test_a_module_that_went_long_ago_may_live_on_as_a_package(repo, monkeypatch, left, count):
    monkeypatch.setattr(history, "RECENT_COMMITS", 1)
    repo.commit({"kiln/loggly.py": "class LogglyPipe: ...\n", "docs/a.md": "Add `LogglyPipe`.\n"})
    repo.commit({"kiln/loggly.py": left}).commit({"kiln/b.py": "y = 2\n"})
    with repo.project() as project:
        assert len(history.dead_already(project.knowledge())) == count


def test_a_long_history_asks_for_more_proof(repo, monkeypatch):
    monkeypatch.setattr(history, "RECENT_COMMITS", 1)
    page = "`Oven.next`, `Fan.next`, `mix_glaze`, `wet_clay`, `kiln/made_up.py`, `just ui::test`\n"
    kept = "import clay\nclass Oven:\n    a = 1\n{0}class Fan(clay.Fan):\n    a = 1\n{0}"
    lost = "def mix_glaze(): ...\ndef wet_clay(): ...\n"
    files = {
        "CONTRIBUTING.md": page,
        "AGENTS.md": "Edit `kiln/made_up.py`, as in `clay/src/mix.rs`.\n",
        "justfile": "mod ui\n",
        "docs/a.md": "Write `![](x)` as ![](image.png).\n",
    }
    repo.commit({**files, "kiln/a.py": kept.format("    def next(self): ...\n") + lost})
    repo.commit({"kiln/a.py": kept.format("")}).commit({"tests/test_a.py": "next(wet_clay())\n"})
    with repo.project() as project:
        found = [(d.page, d.what) for d in history.dead_already(project.knowledge())]
    assert found == [
        ("CONTRIBUTING.md", "removed the method `Oven.next` from kiln/a.py"),
        ("CONTRIBUTING.md", "removed the function `mix_glaze` from kiln/a.py"),
        ("AGENTS.md", "the path kiln/made_up.py leads nowhere"),
    ]


@pytest.mark.parametrize(
    ("page", "dead"),
    [
        (".. code-block:: python\n\n    from kiln.oven import Stove\n", ["Stove"]),
        (".. code-block:: python\r\r    from kiln.oven import Stove\r", ["Stove"]),
        ("Read ``Oven.top_heat``.\n", ["top_heat"]),
        ("Define :meth:`Oven.on_close` in yours.\n", []),
    ],
)
def test_a_name_that_never_was_is_dead_where_a_page_uses_it(repo, monkeypatch, page, dead):
    monkeypatch.setattr(history, "RECENT_COMMITS", 1)
    repo.commit({"kiln/__init__.py": "", "kiln/oven.py": "class Oven: ...\n"})
    repo.commit({"docs/a.rst": page})
    assert len(repo.findings("--all", rule="mention-")) == 1
    assert [each["name"] for each in repo.json("init", "--dry-run")["dead"]] == dead


@pytest.mark.parametrize(("heading", "count"), [("HStore", 0), ("`HStore`", 1)])
def test_a_feature_outlives_the_class_that_was_named_after_it(repo, monkeypatch, heading, count):
    monkeypatch.setattr(history, "RECENT_COMMITS", 1)
    repo.commit({"kiln/a.py": "class HStore: ...\n", "docs/a.md": f"## {heading}\n\nSo.\n"})
    repo.commit({"kiln/a.py": "x = 1\n"}).commit({"kiln/b.py": "y = 1\n"})
    assert len(repo.json("init", "--dry-run")["dead"]) == count


@pytest.mark.parametrize(("root", "count"), [("bin", 0), ("kiln", 1)])
def test_a_drawing_of_built_programs_is_none_of_the_sources(repo, root, count):
    repo.commit({"glaze/a.go": "package a\n", "README.md": f"```\n{root}\n└── glaze\n```\n"})
    repo.commit({"glaze/a.go": None, "b.go": "package b\n"})
    assert len(repo.json("init", "--dry-run")["dead"]) == count


@pytest.mark.parametrize(("root", "count"), [("dist", 0), ("clone", 1)])
def test_a_drawing_of_built_files_has_no_dead_path(repo, root, count):
    page = f"```\n{root}/\n├── glaze/\n│   └── mix.js\n└── oven.js\n```\n"
    repo.commit({"CONTRIBUTING.md": page, "glaze/mix.js": "a\n", "glaze/b.js": "b\n"})
    repo.commit({"glaze/mix.js": None})
    assert len(repo.json("init", "--dry-run")["dead"]) == count


@pytest.mark.parametrize(("page", "count"), [("## HotPot\n", 0), ("Use `HotPot`.\n", 1)])
def test_the_heading_of_a_feature_outlives_its_class(repo, monkeypatch, page, count):
    monkeypatch.setattr(history, "RECENT_COMMITS", 1)
    repo.commit({"docs/a.md": page, "kiln/a.py": "class HotPot: ...\nclass Oven: ...\n"})
    repo.commit({"kiln/a.py": "class Oven: ...\n"}).commit({"kiln/b.py": "x = 1\n"})
    assert len(repo.json("init", "--dry-run")["dead"]) == count


@pytest.mark.parametrize(("script", "count"), [("export function makeIndex() {}\n", 0), ("\n", 1)])
def test_a_package_for_javascript_may_share_its_name_with_one_for_python(repo, script, count):
    page = "```js\nimport * as kiln from 'kiln'\n```\n\n## Use\n\nCall `kiln.makeIndex()`.\n"
    repo.commit({"docs/node.md": page, "kiln/__init__.py": "x = 1\n", "node/index.js": script})
    assert len(repo.findings("--all", rule="mention-")) == count
