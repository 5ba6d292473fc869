"""Changes that leave a page right, each beside a like one that does not."""

import pytest

from tests.mentions.scenes import MANIFESTS, errors

LABELLED = ".. _{}:\n\nHeat\n====\n"
EVENTS = "export interface Events {\n  'door:open': string\n  other: string\n}\n"
FIELDS = "pub struct {} {{\n    include: u8,\n    exclude: u8,\n    pub expand: u8,\n    {}\n}}\n"
TAGGED = 'package a\ntype Patch struct {\n\tFrom string `json:"versionFrom"`\n}\n'
CLAP = (
    "use clap::Subcommand;\nstruct Cli {\n    #[arg(long)]\n    vent: bool,\n}\n"
    "#[derive(Subcommand)]\nenum Step {\n    Cool,\n}\n"
)


def blocks(repo, page, before, after, name="docs/guide.md"):
    return bool(errors(repo, page, before, after, name))


@pytest.mark.parametrize("label", ["top_heat", "top-heat"])
@pytest.mark.parametrize("has_moved", [True, False])
def test_a_label_may_move_to_a_page_that_never_refers_to_it(repo, label, has_moved):
    before = {"docs/a.rst": LABELLED.format(label)}
    after = {"docs/a.rst": "Air\n===\n", "docs/b.rst": LABELLED.format(label * has_moved or "x")}
    assert blocks(repo, f"See :ref:`{label}`.\n", before, after, "docs/guide.rst") != has_moved


@pytest.mark.parametrize(("emitted", "is_wrong"), [("door:open", False), ("door:shut", True)])
def test_a_name_with_a_colon_lives_on_in_a_string(repo, emitted, is_wrong):
    before = {"a.ts": EVENTS, "b.ts": f"emit('{emitted}')\n"}
    after = {"a.ts": ("  'door:open': string\n", "")}
    assert blocks(repo, "- `door:open` tells of the door.\n", before, after) == is_wrong


@pytest.mark.parametrize(
    ("new", "is_wrong"),
    [
        ("def fire_load(vents): ...\nfire = deprecated(fire_load)\n", False),
        ("def fire(): ...\n", True),
    ],
)
def test_a_function_that_became_an_alias_keeps_its_parameters(repo, new, is_wrong):
    before = {
        "kiln/a.py": "def fire(vents): ...\n",
        "kiln/b.py": "class B:\n    def fire(s): ...\n",
    }
    assert blocks(repo, "`kiln.fire(vents=2)`", before, {"kiln/a.py": new}) == is_wrong


@pytest.mark.parametrize(("taken", "is_wrong"), [("message", False), ("text", True)])
def test_a_function_may_take_what_the_type_of_its_name_lost(repo, taken, is_wrong):
    before = {
        "kiln/a.py": "class Prompt:\n    message: str\n    size: int\n",
        "kiln/b.py": f"def prompt({taken}): ...\n",
    }
    after = {"kiln/a.py": ("    message: str\n", "")}
    assert blocks(repo, "`prompt(message='Name')`", before, after) == is_wrong


@pytest.mark.parametrize(("more", "is_wrong"), [("clean: bool", False), ("", True)])
def test_a_key_belongs_to_the_type_that_has_its_neighbours(repo, more, is_wrong):
    before = {"src/a.rs": FIELDS.format("Parser", ""), "src/b.rs": FIELDS.format("Config", more)}
    page = "```toml\n[parse]\ninclude = true\nexclude = true\nexpand = true\nclean = true\n```\n"
    assert blocks(repo, page, before, {"src/a.rs": ("    pub expand: u8,\n", "")}) == is_wrong


@pytest.mark.parametrize(("needs", "is_wrong"), [("require x.org/fix v1\n", False), ("\n", True)])
def test_a_new_dependency_may_write_the_keys_of_a_type_that_went(repo, needs, is_wrong):
    before = {"go.mod": "module x.org/a\n", "a.go": TAGGED}
    after = {"go.mod": "module x.org/a\n" + needs, "a.go": "package a\n"}
    assert blocks(repo, '```json\n{\n"versionFrom": "1"\n}\n```\n', before, after) == is_wrong


@pytest.mark.parametrize(
    ("name", "path", "is_wrong"),
    [
        ("README.md", "src/index.js", False),
        ("README.md", "src/glaze.js", True),
        ("CONTRIBUTING.md", "src/index.js", True),
        ("skills/help/SKILL.md", ".mcp.json", False),
        (".claude/skills/help/SKILL.md", ".mcp.json", True),
    ],
)
def test_a_file_that_any_project_has_is_the_readers(repo, name, path, is_wrong):
    assert (
        blocks(repo, f"Write your code in `{path}`.\n", {path: "{}\n"}, {path: None}, name)
        == is_wrong
    )


@pytest.mark.parametrize(
    ("heading", "is_wrong"), [("Migration of your tests from versions 4.x", False), ("Tests", True)]
)
def test_a_section_may_tell_how_to_leave_an_old_version(repo, heading, is_wrong):
    before, after = {"kiln/a.py": "def mix_glaze(): ...\n"}, {"kiln/a.py": "x = 1\n"}
    assert blocks(repo, f"# {heading}\n\nCall `mix_glaze`.\n", before, after) == is_wrong


@pytest.mark.parametrize(
    ("name", "link", "is_dead"),
    [
        ("test/links.md", "gone.md", False),
        ("test/README.md", "gone.md", True),
        ("docs/test/links.md", "gone.md", True),
        (".github/PULL_REQUEST_TEMPLATE.md", "../../pulls", False),
        ("site/docs/a.md", "@site/docs/a.md", False),
        ("site/docs/a.md", "@site/docs/b.md", True),
        ("docs/usage/a.md", "usage/a.md", False),
        ("docs/usage/a.md", "./usage/a.md", True),
        ("docs/a.md", "#note", False),
        ("docs/a.md", "#other", True),
    ],
)
def test_a_link_may_lead_nowhere_in_the_files_and_be_right(repo, name, link, is_dead):
    repo.commit({name: f"# Kiln\n\nSee [this]({link}).\n\n{{: .aside #note}}\n"})
    assert len(repo.findings("--all", rule="mention-")) == is_dead


@pytest.mark.parametrize(("page", "kept"), [("`kiln --vent`", "vent"), ("`kiln cool`", "Cool")])
@pytest.mark.parametrize("is_kept", [True, False])
def test_a_program_may_change_to_a_parser_that_is_not_known(repo, page, kept, is_kept):
    new = CLAP.replace("clap", "other").replace("arg(", "opt(").replace("Subcommand", "Verbs")
    after = {"src/a.rs": new if is_kept else new.replace(kept, "x")}
    assert blocks(repo, page, {"src/a.rs": CLAP}, after) != is_kept


@pytest.mark.parametrize(
    ("page", "is_wrong"),
    [
        ("```js\nwindow.addEventListener('doorOpened', vent)\n```\n", False),
        ("- `doorOpened` tells of the door.\n", True),
    ],
)
def test_a_string_that_both_sides_only_quote_may_be_the_platforms(repo, page, is_wrong):
    before, after = {"a.js": "listen('doorOpened', vent)\n"}, {"a.js": "vent()\n"}
    assert blocks(repo, page, before, after) == is_wrong


@pytest.mark.parametrize(("name", "is_wrong"), [('f"{a}_{b}"', False), ('"other"', True)])
def test_nox_may_make_the_name_of_a_session(repo, name, is_wrong):
    before = {"noxfile.py": "@nox.session()\ndef clay_latest(session): ...\n"}
    after = {"noxfile.py": f"@nox.session(name={name})\ndef run(session): ...\n"}
    assert blocks(repo, "`nox -s clay_latest`", before, after, "CONTRIBUTING.md") == is_wrong


@pytest.mark.parametrize(
    ("page", "is_dead"),
    [
        ("[the  Guide]: gone.md", False),
        ("See [the\nguide].\n\n[the  Guide]: gone.md", True),
        ("Run `make lint/test`.", False),
        ("Run `make fire/test`.", True),
        ("```ts\nimport * as kiln from 'kiln'\nkiln.startSpan()\n```", False),
        ("```rust\nuse kiln::Span;\n```", False),
        ("```python\nimport kiln\nkiln.startSpan()\n```", True),
    ],
)
def test_what_only_looks_dead_is_not_listed(repo, page, is_dead):
    repo.commit({**MANIFESTS, "Makefile": "lint:\ntest:\n", "AGENTS.md": f"# Kiln\n\n{page}\n"})
    assert len(repo.findings("--all", rule="mention-")) == is_dead


@pytest.mark.parametrize(
    ("name", "is_wrong"),
    [("ai-plans/a.md", False), ("docs/a-todo.md", False), ("docs/plan.md", True)],
)
def test_a_plan_speaks_of_its_own_day(repo, name, is_wrong):
    before, after = {"kiln/a.py": "def mix_glaze(): ...\n"}, {"kiln/a.py": "x = 1\n"}
    assert blocks(repo, "Call `mix_glaze`.\n", before, after, name) == is_wrong


@pytest.mark.parametrize(
    ("more", "is_wrong"),
    [({"docs/news.ipynb": "{}"}, False), ({".gitignore": "docs/news.md\n"}, False), ({}, True)],
)
def test_a_page_may_come_back_in_another_format(repo, more, is_wrong):
    before, after = {"docs/news.rst": "News\n====\n"}, {"docs/news.rst": None, **more}
    assert blocks(repo, "See :doc:`news`.\n", before, after, "docs/a.rst") == is_wrong


@pytest.mark.parametrize(("old", "is_wrong"), [("Icons", False), ("top_heat", True)])
def test_a_key_outlives_the_name_of_its_type(repo, old, is_wrong):
    code = '#[serde(rename_all = "kebab-case")]\nstruct Icons {\n    top_heat: u8,\n}\n'
    page = "```yaml\ntop-heat: 1\n```\n"
    assert blocks(repo, page, {"src/a.rs": code}, {"src/a.rs": (old, "other")}) == is_wrong


@pytest.mark.parametrize(("kept", "is_wrong"), [(1, False), (12, True)])
def test_a_project_may_hand_most_of_its_code_to_another(repo, kept, is_wrong):
    leaving = {f"src/{n}.js": f"cli.option('--vent-{n}')\n" for n in range(10)}
    before = leaving | {f"lib/{n}.js": "let a\n" for n in range(kept)}
    assert blocks(repo, "`kiln --vent-1`", before, dict.fromkeys(leaving)) == is_wrong


@pytest.mark.parametrize(("crate", "is_wrong"), [("clay", False), ("crate", True)])
def test_flags_may_come_from_a_flattened_type_of_a_dependency(repo, crate, is_wrong):
    before = {"Cargo.toml": '[dependencies]\nclay = "1"\n', "src/a.rs": CLAP}
    flattened = CLAP.replace("arg(long)", "clap(flatten)").replace("vent: bool", "air: Air")
    after = {"src/a.rs": f"use {crate}::air::Air;\n{flattened}"}
    assert blocks(repo, "`kiln --vent`", before, after) == is_wrong


@pytest.mark.parametrize(
    ("name", "page", "is_wrong"),
    [
        ("README.zh-CN.md", "`mix_glaze`", False),
        ("README_ja.md", "`mix_glaze`", False),
        ("docs/use-it.md", "`mix_glaze`", True),
        ("specs/001-glaze/spec.md", "`mix_glaze`", False),
        ("docs/a.md", "```sh\nkiln <mix_glaze>\n```", False),
        ("docs/a.md", "# Phase 1: split the oven\n\n`mix_glaze`", False),
        ("docs/a.md", "# Glazes\n\n**Status:** awaiting review\n\n`mix_glaze`", False),
        ("docs/a.md", "# Glazes\n\n**Status:** stable\n\n`mix_glaze`", True),
        ("docs/a.md", "`mix_glaze` at " + "`kiln/a.py:1`, " * 8, False),
        ("AGENTS.md", "`mix_glaze` at " + "`kiln/a.py:1`, " * 8, True),
        ("ARCHITECTURE.md", "`mix_glaze` at " + "`kiln/a.py:1`, " * 8, True),
        ("QUALITY_REPORT.md", "`mix_glaze`", False),
        ("specs/api/glaze.md", "`mix_glaze`", True),
        ("docs/pricing-plans/api.md", "`mix_glaze`", True),
        ("docs/a.md", "```python\nx = 1  # `mix_glaze` was removed in 2.0\n```", False),
        ("docs/a.md", "`mix_glaze` moved to another package.", False),
        ("docs/a.md", "`mix_glaze` is still accepted and ignored.", False),
    ],
)
def test_a_page_may_follow_later_or_know_already(repo, name, page, is_wrong):
    before, after = {"kiln/a.py": "def mix_glaze(): ...\n"}, {"kiln/a.py": "x = 1\n"}
    assert blocks(repo, page, before, after, name) == is_wrong


def test_a_readme_may_name_the_projects_own_entry_point(repo):
    page, path = "It starts in `src/main.rs`.", "src/main.rs"
    assert blocks(repo, page, {path: "fn main() {}\n"}, {path: None}, "README.md")


def test_the_last_flag_is_gone_though_its_parameter_stays(repo):
    run = "def run(dry_run): ...\n"
    before = {"kiln/a.py": f"p.add_argument('--dry-run')\n{run}"}
    assert blocks(repo, "`kiln --dry-run`", before, {"kiln/a.py": f"import os\n{run}"})


def test_a_listed_flag_belongs_to_the_program_that_the_page_gives_it_to(repo):
    page = "- `--dry-run`: shows it.\n\n```sh\nrsync --dry-run a b\n```\n"
    before = {"kiln/a.py": "p.add_argument('--dry-run')\n"}
    assert not blocks(repo, page, before, {"kiln/a.py": "x = 1\n"})


@pytest.mark.parametrize(("name", "is_wrong"), [("README.md", False), ("CONTRIBUTING.md", True)])
def test_a_page_may_tell_its_reader_to_add_a_script(repo, name, is_wrong):
    manifest = '{\n"scripts": {"test:ts": "tsc"}\n}\n'
    page = f"```json\n{manifest}```\n\nRun `npm run test:ts`.\n"
    assert blocks(repo, page, {"package.json": manifest}, {"package.json": "{}"}, name) == is_wrong


@pytest.mark.parametrize(("address", "is_wrong"), [("/heat", False), ("/other", True)])
def test_an_address_may_have_a_redirect_already(repo, address, is_wrong):
    before = {"docs/heat.md": "# Heat\n", "netlify.toml": f'[[redirects]]\nfrom = "{address}"\n'}
    assert blocks(repo, "[Heat](/heat/)\n", before, {"docs/heat.md": None}) == is_wrong


@pytest.mark.parametrize(
    ("folder", "is_wrong"), [("plugin/skills", False), (".claude/skills", True)]
)
def test_a_skill_for_users_does_not_speak_of_our_examples(repo, folder, is_wrong):
    before, after = {"examples/a.py": "def mix_glaze(): ...\n"}, {"examples/a.py": "x = 1\n"}
    assert blocks(repo, "Call `mix_glaze`.", before, after, f"{folder}/a/SKILL.md") == is_wrong


@pytest.mark.parametrize(("package", "is_wrong"), [("kiln-glazes", False), ("kiln-clay", True)])
def test_a_folder_may_become_a_package_of_its_own(repo, package, is_wrong):
    before = {"kiln/glazes/mix.py": "def mix_glaze(): ...\n"}
    after = {"kiln/glazes/mix.py": None, "README.md": f"Install {package} too.\n"}
    assert blocks(repo, "Call `mix_glaze`.", before, after) == is_wrong


@pytest.mark.parametrize(("whose", "is_wrong"), [("your", False), ("our", True)])
def test_a_page_for_developers_may_mean_their_own_manifest(repo, whose, is_wrong):
    page, before = f"Add it to {whose} `setup.py`.", {"setup.py": "x = 1\n"}
    assert blocks(repo, page, before, {"setup.py": None}, "docs/developer.md") == is_wrong


@pytest.mark.parametrize(("attribute", "is_wrong"), [("#[other(long)]", False), ("", True)])
def test_a_new_parser_in_rust_needs_no_import(repo, attribute, is_wrong):
    after = {"src/a.rs": ("#[arg(long)]\n    vent: bool", f"{attribute}\n    vent: u8")}
    assert blocks(repo, "`kiln --vent`", {"src/a.rs": CLAP}, after) == is_wrong


@pytest.mark.parametrize(("field", "is_wrong"), [("VentOpen", False), ("Other", True)])
def test_another_file_may_declare_a_flag_as_a_field(repo, field, is_wrong):
    before = {
        "a.go": 'package a\nvar v = app.Flag("vent-open", "Air").Bool()\n',
        "b.go": f'package a\ntype Cli struct {{\n\t{field} bool `help:"Air"`\n}}\n',
    }
    assert blocks(repo, "`kiln --vent-open`", before, {"a.go": "package a\n"}) == is_wrong


@pytest.mark.parametrize(
    ("page", "is_wrong"), [("`new Oven({ door: 1 })`", False), ("`Oven.door`", True)]
)
def test_an_option_for_a_constructor_is_not_the_field_of_its_name(repo, page, is_wrong):
    code = "export class Oven {\n  door: number\n  constructor(opts) { use(opts.door) }\n}\n"
    assert blocks(repo, page, {"a.ts": code}, {"a.ts": ("  door: number\n", "")}) == is_wrong


@pytest.mark.parametrize(("module", "is_wrong"), [("kiln/a.py", False), ("kiln/b.py", True)])
def test_a_stub_may_go_and_leave_its_module(repo, module, is_wrong):
    before = {"kiln/a.pyi": "def fire(top_heat): ...\n", module: "@operation\ndef fire(): ...\n"}
    assert blocks(repo, "`fire(top_heat=1)`", before, {"kiln/a.pyi": None}) == is_wrong


@pytest.mark.parametrize(("receiver", "is_wrong"), [("myQueue", False), ("myFlow", True)])
def test_an_option_belongs_to_the_method_that_is_called(repo, receiver, is_wrong):
    code = (
        "export interface Step {\n  delay: number\n  name: string\n}\n"
        "export class Flow {\n  add(step: Step) {}\n}\n"
        "export class Queue {\n  add(options: Any) { use(options.delay) }\n}\n"
    )
    page, after = f"`{receiver}.add({{ delay: 1 }})`", {"a.ts": ("  delay: number\n", "")}
    assert blocks(repo, page, {"a.ts": code}, after) == is_wrong


@pytest.mark.parametrize(("new", "is_wrong"), [("--{part}-open", False), ("--{part}-shut", True)])
def test_a_flag_may_take_its_first_word_from_a_variable(repo, new, is_wrong):
    before = {"kiln/a.py": "p.add_argument('--vent-open')\n"}
    assert (
        blocks(repo, "`kiln --vent-open`", before, {"kiln/a.py": ("--vent-open", new)}) == is_wrong
    )


@pytest.mark.parametrize(("variant", "is_wrong"), [("AddClass", False), ("Other", True)])
def test_serde_may_make_the_name_that_a_function_had(repo, variant, is_wrong):
    enum = f'#[serde(rename_all = "snake_case")]\nenum Command {{\n    {variant},\n}}\n'
    before = {"src/a.rs": "pub fn add_class() {}\n", "src/b.rs": enum}
    assert blocks(repo, "## `add_class`", before, {"src/a.rs": "fn a() {}\n"}) == is_wrong


@pytest.mark.parametrize(
    ("page", "is_blocked"),
    [
        ("```js\nimport mixGlaze from 'kiln'\nmixGlaze()\n```", False),
        ("```js\nimport { mixGlaze } from 'kiln'\nmixGlaze()\n```", True),
        ('```\n  File "a.py", line 3, in main\n    mixGlaze(1)\n```', False),
        ("```\n    mixGlaze(1)\n```", True),
    ],
)
def test_a_default_import_and_a_traceback_are_not_held_to_a_name(repo, page, is_blocked):
    before = {"package.json": '{"name": "kiln"}', "a.js": "export function mixGlaze() {}\n"}
    assert blocks(repo, page, before, {"a.js": ("mixGlaze", "blend")}) == is_blocked


@pytest.mark.parametrize(
    ("page", "is_blocked"),
    [
        ("```\n$ kiln list\nkiln\n└── oven.py\n```", False),
        ("```\n$ tree\nkiln\n└── oven.py\n```", True),
        ("`kiln --report-file kiln/oven.py`", False),
        ("`kiln --read kiln/oven.py`", True),
    ],
)
def test_what_a_program_puts_out_is_no_file_of_the_project(repo, page, is_blocked):
    before, after = {"kiln/oven.py": "A = 1\n"}, {"kiln/oven.py": None}
    assert blocks(repo, page, before, after, "README.md") == is_blocked


@pytest.mark.parametrize(("name", "is_blocked"), [("_sidebar.md", False), ("menu.md", True)])
def test_the_links_of_docsifys_sidebar_do_not_move_with_it(repo, name, is_blocked):
    before = {f"docs/{name}": "* [Guide](guide.md)\n"}
    after = {f"docs/{name}": None, f"site/{name}": "* [Guide](guide.md)\n"}
    assert blocks(repo, "Words.", before, after) == is_blocked


@pytest.mark.parametrize(
    ("name", "title", "is_blocked"),
    [
        ("API_changes.md", "Notes", False),
        ("docs/v5-to-v6.md", "Notes", False),
        ("docs/6.migration-guide/a.md", "Notes", False),
        ("docs/a.md", "API changes 3.8.0", False),
        ("docs/watching-changes.md", "Watching changes", True),
        ("docs/v1beta1/oven.md", "Oven", True),
    ],
)
def test_a_page_about_the_steps_between_versions_is_history(repo, name, title, is_blocked):
    before, after = {"kiln/a.py": "def mix_glaze(): ...\n"}, {"kiln/a.py": "A = 1\n"}
    assert blocks(repo, f"# {title}\n\n`mix_glaze()`", before, after, name) == is_blocked


@pytest.mark.parametrize(("link", "is_blocked"), [("/img/a.svg", False), ("img/a.svg", True)])
def test_a_picture_may_move_to_the_folder_that_a_site_serves_from_its_root(repo, link, is_blocked):
    after = {"docs/img/a.svg": None, "site/static/img/a.svg": "<svg/>\n"}
    assert blocks(repo, f"![A]({link})", {"docs/img/a.svg": "<svg/>\n"}, after) == is_blocked


@pytest.mark.parametrize(
    ("line", "is_blocked"), [("kiln --in ./pots/", False), ("cd ./pots/", True)]
)
def test_a_folder_that_a_user_gives_to_a_flag_is_theirs(repo, line, is_blocked):
    before, after = {"pots/a.txt": "a\n"}, {"pots/a.txt": None}
    assert blocks(repo, f"```sh\n{line}\n```", before, after) == is_blocked
