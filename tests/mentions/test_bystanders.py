"""Ordinary commits that leave a page right, though the page has a name that the code lost."""

import pytest

from moorline.code.names.reading import read_names
from moorline.text.passages import read_page
from tests.mentions.scenes import errors

WITH_BOTO = '[project]\nname = "kiln"\ndependencies = ["boto3>=1"]\n'
DRY_RUN = "parser.add_argument('--dry-run')\n"


@pytest.mark.parametrize(
    ("before", "after", "page"),
    [
        (
            'import os\nheat = os.getenv("KILN_MAX_HEAT")\n',
            'config = load(env_prefix="KILN")\nheat = config.max_heat\n',
            "Set `KILN_MAX_HEAT`.",
        ),
        (DRY_RUN, "def main(dry_run=False): ...\nfire.Fire(main)\n", "`kiln --dry-run`"),
    ],
)
@pytest.mark.parametrize("test", ["", "def test_it():\n    main(max_heat=1, dry_run=True)\n"])
def test_a_name_that_a_library_now_makes_outlives_its_test(repo, before, after, page, test):
    old = "def test_it():\n    run('KILN_MAX_HEAT=1 kiln --dry-run')\n"
    before = {"kiln/cli.py": before, "tests/test_cli.py": old}
    assert errors(repo, page, before, {"kiln/cli.py": after, "tests/test_cli.py": test}) == []


def test_a_test_that_goes_with_the_code_that_a_dependency_replaces_proves_nothing(repo):
    kept = "it('logs', () => log())\n"
    before = {
        "package.json": '{"name": "kiln"}',
        "lib/log.js": "function log(options) { return options.noInfo }\n",
        "test/log.test.js": kept + "it('is quiet', () => log({noInfo: true}))\n",
    }
    after = {
        "package.json": '{"name": "kiln", "dependencies": {"weblog": "1"}}',
        "lib/log.js": "const weblog = require('weblog')\nconst log = (all) => weblog(all)\n",
        "test/log.test.js": kept,
    }
    assert errors(repo, "- `noInfo`: say less\n", before, after) == []


def test_the_tests_cannot_tell_whose_key_a_page_means(repo):
    page = "Give gunicorn `max_requests`, `worker_class`, `graceful_timeout` and `preload_app`."
    before = {"kiln/a.py": 'x = given["max_requests"]\n', "tests/test_a.py": "f(max_requests=1)\n"}
    assert errors(repo, page, before, {"kiln/a.py": "\n", "tests/test_a.py": "f()\n"}) == []


@pytest.mark.parametrize(
    ("code", "variable"),
    [
        ('keep("OTEL_")\nclass Span:\n    service_name: str = ""\n', "OTEL_SERVICE_NAME"),
        ('keep("KILN_")\ndef show(service_name):\n    print(service_name)\n', "KILN_SERVICE_NAME"),
    ],
)
def test_a_variable_that_only_ends_as_a_lost_name_is_not_rewritten(repo, code, variable):
    page, edit = f"Set `{variable}`.\n", ("service_name", "service_label")
    assert errors(repo, page, {"kiln/a.py": code}, {"kiln/a.py": edit}) == []
    repo.run("fix")
    assert repo.read("docs/guide.md") == page


def test_a_variable_outlives_a_field_that_is_now_inherited(repo):
    prefix = 'load(Settings, env_prefix="KILN")\n'
    before = {"kiln/a.py": f"class Settings:\n    log_level = 1\n{prefix}"}
    after = {"kiln/a.py": f"from requests import Base\nclass Settings(Base): ...\n{prefix}"}
    assert errors(repo, "Set `KILN_LOG_LEVEL`.", before, after) == []


@pytest.mark.parametrize(
    ("path", "code", "page"),
    [
        ("a.js", "export function defaultBranch() {}\n", "git config init.defaultBranch main"),
        ("kiln/a.py", "def auto_activate(): ...\n", "conda config --set auto_activate false"),
        ("kiln/a.py", DRY_RUN, "Before: kiln --dry-run\nAfter: kiln --pretend"),
        ("kiln/a.py", DRY_RUN, "Helm: --dry-run"),
    ],
)
def test_a_line_of_a_shell_may_be_about_something_else(repo, path, code, page):
    assert errors(repo, f"```\n{page}\n```\n", {path: code}, {path: "\n"}) == []


@pytest.mark.parametrize(
    ("path", "code", "page"),
    [
        ("kiln/a.py", "print(chrome_options.binary_location)\n", "Set `binary_location`."),
        ("kiln/a.py", "n = config.hidden_size\n", "Models differ in `hidden_size`."),
        ("kiln/a.py", "ask('node_load{job=\"a\"}')\n", "Watch the exporter's `node_load`."),
        ("kiln/templates/a.html", "{{ request.META.REMOTE_ADDR }}", "- `REMOTE_ADDR`: the peer"),
        ("kiln/templates/a.html", "{{ settings.LOGIN_URL }}", "- `LOGIN_URL`: Django's"),
        ("roles/templates/a.j2", "{{ lookup('env', 'VAULT_ADDR') }}", "- `VAULT_ADDR`: Vault's"),
        ("roles/templates/a.j2", "{{ HTTP_PROXY }}", "- `HTTP_PROXY`: a proxy"),
        ("kiln/cloud_watch.py", "class CloudWatch: ...\n", "Lambda keeps logs in CloudWatch."),
        ("a.go", "package a\ntype A struct {\n\tMaxIdleConns int\n}\n", "Go has MaxIdleConns."),
        ("cli/template/a.js", "export function getStaticProps() {}\n", "Use `getStaticProps`."),
    ],
)
def test_a_name_that_the_code_only_used_or_shared_is_not_gone(repo, path, code, page):
    assert errors(repo, page, {path: code}, {path: "\n"}) == []


def test_a_variable_of_amazons_is_left_to_its_library(repo):
    before = {"pyproject.toml": WITH_BOTO, "kiln/a.py": 'os.getenv("AWS_DATA_PATH")\n'}
    assert errors(repo, "- `AWS_DATA_PATH`: more models", before, {"kiln/a.py": "\n"}) == []


@pytest.mark.parametrize(
    "after",
    [
        {"examples/gas/run.py": "def main(gas_mark=4): ...\nfire.Fire(main)\n"},
        {
            "examples/gas/run.py": "\n",
            "examples/flags.go": 'package a\nvar a = flag.Int("gas-mark")\n',
        },
    ],
)
def test_an_example_may_declare_its_flag_in_another_way(repo, after):
    before = {"examples/gas/run.py": "parser.add_argument('--gas-mark')\n"}
    assert errors(repo, "Pass `--gas-mark`.", before, after, "examples/gas/README.md") == []


@pytest.mark.parametrize("script", ["bin/complete-order.sh", "bin/kiln.zsh", "chat/completions.sh"])
def test_a_script_that_completes_nothing_keeps_its_flag(repo, script):
    before = {"kiln/a.py": DRY_RUN, script: 'case "$1" in\n  --dry-run) dry=1 ;;\nesac\n'}
    assert errors(repo, "Pass `--dry-run`.", before, {"kiln/a.py": "\n"}) == []


def test_a_metric_may_now_be_joined_by_a_library(repo):
    before = {"a.go": 'package a\nvar m = "kiln_loads_total{state=1}"\n'}
    after = {"a.go": 'package a\nvar m = Opts{Namespace: "kiln", Name: "loads_total"}\n'}
    assert errors(repo, "- `kiln_loads_total`", before, after) == []


@pytest.mark.parametrize("rest", ["a" + "_" * 30000 + "!", "a" + "A" * 30000 + "!"], ids=["_", "A"])
def test_long_settings_do_not_stall_the_reading_of_a_page(rest):
    page = f"```sh\nkiln config {rest}\n```\n" * 20 + "`max_heat`"
    assert read_page("a.md", page.encode()).passages[0].mentions[-1].name == "max_heat"


def test_a_long_usage_for_clap_does_not_stall_the_reading_of_a_file():
    code = f'fn fire() {{\n  from_usage("--{"a" * 200_000}")\n}}\n' + "// Short.\n" * 5000
    assert read_names("a.rs", code.encode()).symbols[0].name == "fire"


@pytest.mark.parametrize(("folder", "gone"), [("change", []), ("glazes", ["glazes/"])])
def test_a_release_only_empties_the_folder_of_changes(repo, folder, gone):
    before, after = {f"{folder}/a.json": "{}"}, {f"{folder}/a.json": None}
    assert errors(repo, f"Add a file to `{folder}/`.", before, after, "AGENTS.md") == gone


@pytest.mark.parametrize(("use", "gone"), [("fire(limit=MAX_HEAT)\n", []), ("", ["MAX_HEAT"])])
def test_a_constant_that_an_example_goes_on_to_use_is_its_own(repo, use, gone):
    page = f"```python\nMAX_HEAT = 900\n{use}```\n"
    assert errors(repo, page, {"kiln/a.py": "MAX_HEAT = 900\n"}, {"kiln/a.py": "\n"}) == gone


def test_a_box_of_a_diagram_is_no_call(repo):
    before = {"kiln/a.py": "def preheat(): ...\ndef mix_glaze(): ...\n"}
    page = "```mermaid\ngraph TB\n  preheat(Warm up) --> mix_glaze\n```\n"
    assert errors(repo, page, before, {"kiln/a.py": "\n"}) == ["mix_glaze"]


@pytest.mark.parametrize(("name", "gone"), [("dist", []), ("oven", ["project_name"])])
def test_an_object_that_a_package_exports_may_have_members_of_a_library(repo, name, gone):
    before = {"kiln/run.py": f"print({name}.project_name)\n", "kiln/oven.py": "heat = 1\n"}
    page = f"```python\nfrom kiln import {name}\nprint({name}.project_name)\n```\n"
    assert errors(repo, page, before, {"kiln/run.py": "\n"}) == gone


@pytest.mark.parametrize(("new", "outdated"), [("5555", []), ("5556", ["--port"])])
def test_a_default_that_only_loses_its_quotes_is_the_same(repo, new, outdated):
    before = {"kiln/cli.py": "parser.add_argument('--port', default='5555')\n"}
    page = "`--port`: the port (default: 5555)"
    assert errors(repo, page, before, {"kiln/cli.py": ("'5555'", new)}) == outdated


def test_a_line_of_a_log_needs_no_date(repo):
    before = {"kiln/a.py": "def mix_glaze(): ...\n"}
    page = "```\n16:30:46 [ERROR]: mix_glaze() failed\n```\n"
    assert errors(repo, page, before, {"kiln/a.py": "\n"}) == []


PURGE = "@cli.command('purge')\ndef clear(): ...\n"


@pytest.mark.parametrize(
    "after",
    [
        {"kiln/cli.py": PURGE + "for n in ('purge', 'fire'):\n    parser.add_argument(f'--{n}')\n"},
        {"kiln/cli.py": PURGE, "kiln/main.py": "import typer\ndef main(purge: bool = False): ..."},
        {
            "kiln/cli.py": None,
            "main.go": 'package main\nconst name = "purge"\n\n'
            'var c = &cobra.Command{Use: "purge"}\nvar p = c.Flags().Bool(name, false, "")\n',
        },
    ],
)
def test_a_flag_may_live_on_beside_a_new_subcommand_of_its_name(repo, after):
    before = {"kiln/cli.py": "@click.command()\n@click.option('--purge')\ndef cli(): ...\n"}
    assert errors(repo, "`kiln --purge`", before, after) == []


CRATE = '[package]\nname = "{}"\nversion = "1.0.0"\nedition = "2021"\nlicense = "MIT"\n'
GAS = "pub fn light() {}\n"


@pytest.mark.parametrize(
    ("folder", "code", "gone"),
    [("wood", GAS, ["kiln_gas"]), ("wood", "pub struct Log;\n", []), ("examples/wood", GAS, [])],
)
def test_a_package_is_renamed_only_if_its_code_moves_with_it(repo, folder, code, gone):
    before = {"gas/Cargo.toml": CRATE.format("kiln_gas"), "gas/src/lib.rs": GAS}
    added = {f"{folder}/Cargo.toml": CRATE.format("kiln_wood"), f"{folder}/src/lib.rs": code}
    assert errors(repo, "`use kiln_gas::Jet;`", before, dict.fromkeys(before) | added) == gone


def test_a_library_keeps_its_own_name_when_its_package_is_renamed(repo):
    before = {"Cargo.toml": CRATE.format("kiln-gas") + '[lib]\ncrate-type = ["rlib"]\n'}
    after = {"Cargo.toml": before["Cargo.toml"].replace("gas", "wood") + 'name = "kiln_gas"\n'}
    assert errors(repo, "`use kiln_gas::Jet;`", before, after) == []


@pytest.mark.parametrize(("program", "gone"), [("docker compose", []), ("make", ["IMAGE_TAG"])])
def test_a_variable_of_the_makefile_is_meant_where_make_is_run(repo, program, gone):
    before = {"Makefile": "IMAGE_TAG ?= dev\nup:\n\tdocker build -t $(IMAGE_TAG)\n"}
    page = f"```sh\nexport IMAGE_TAG=3\n{program} up\n```\n"
    assert errors(repo, page, before, {"Makefile": "up:\n\tdocker build\n"}) == gone


def test_a_value_in_the_makefile_is_not_the_programs_default(repo):
    before = {"Makefile": "KILN_PORT ?= 80\nup:\n\tkiln $(KILN_PORT)\n"}
    assert errors(repo, "`KILN_PORT` defaults to 80.", before, {"Makefile": ("80", "81")}) == []


@pytest.mark.parametrize("user", ["news/run.sh", "news/App.vue", "news/Dockerfile"])
def test_an_application_called_news_keeps_a_name_alive(repo, user):
    before = {"kiln/a.py": "os.getenv('KILN_MAX_HEAT')\n", user: "run ${KILN_MAX_HEAT}\n"}
    assert errors(repo, "Set `KILN_MAX_HEAT`.", before, {"kiln/a.py": "\n"}) == []


def test_an_application_called_news_is_not_filled_again(repo):
    before = {"news/models.py": "title = 1\n"}
    assert errors(repo, "See `news/`.", before, dict.fromkeys(before), "AGENTS.md") == ["news/"]


def test_a_default_may_go_from_a_word_to_a_boolean(repo):
    before = {"kiln/cli.py": "parser.add_argument('--fan', default='false')\n"}
    page = "`--fan`: the fan (default: false)"
    assert errors(repo, page, before, {"kiln/cli.py": ("'false'", "False")}) == []


@pytest.mark.parametrize(("header", "gone"), [("Old ", []), ("Name", ["mix_glaze"])])
def test_a_table_of_former_names_may_be_in_restructured_text(repo, header, gone):
    rule = "============= ====="
    page = f"{rule}\n{header}          New\n{rule}\n``mix_glaze`` None\n{rule}\n"
    before = {"kiln/a.py": "def mix_glaze(): ...\n"}
    assert errors(repo, page, before, {"kiln/a.py": "\n"}, "docs/a.rst") == gone


OPTIONAL_IMPORT = "try:\n    from kiln import gas_ext\nexcept ImportError:\n    gas_ext = None\n"
TALLY = "#[derive(Args)]\nstruct A {{\n}}\n#[derive({})]\nstruct Sum {{\n    pots_added: u8,\n}}\n"
GO_FILE = "package a\n\ntype File struct {\n\tname string\n\tSize int\n}\n"
CALL = "export function getShelf(oven) {}\n"


@pytest.mark.parametrize(
    ("path", "code", "edit", "page", "is_gone"),
    [
        ("kiln/a.py", OPTIONAL_IMPORT, "\n", "`kiln.gas_ext`", False),
        ("kiln/a.py", "oil_ext = None\n", "\n", "`oil_ext`", True),
        ("a.go", GO_FILE, ("name", "Name"), "## File\n\n- `name()`: its name\n", False),
        ("a.go", GO_FILE, ("Size", "Bytes"), "## File\n\n- `Size`: its size\n", True),
        ("src/a.rs", TALLY.format("Default"), ("pots_added", "pots"), "`pots_added`", False),
        ("src/a.rs", TALLY.format("Serialize"), ("pots_added", "pots"), "`pots_added`", True),
        ("packages/kiln-example-shop/a.js", CALL, "\n", "`getShelf()`", False),
        ("flow-typed/npm/oven.js", CALL, "\n", "`getShelf()`", False),
        ("a.js", CALL, "\n", "[Why getShelf() fails on a Mac](https://a.example/b)", False),
        ("a.js", CALL, "\n", "[getShelf()](https://a.example/b)", True),
        ("a.js", CALL, "\n", "Sort them (previously, this took `getShelf()`).", False),
        ("a.js", CALL, "\n", "In those days you had to do this:\n\n```js\ngetShelf()\n```", False),
    ],
)
def test_a_namesake_that_no_user_could_mean_is_no_finding(repo, path, code, edit, page, is_gone):
    before = {path: code, "kiln/gas_ext.py": ""}
    assert len(errors(repo, page, before, {path: edit})) == is_gone
