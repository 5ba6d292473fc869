"""Further proof that a page means a name which the project lost."""

import pytest

from tests.mentions.scenes import errors, judged

SCHEMA = {
    "kiln/schema.py": "class Schema:\n    def handle_error(self): ...\n    def load(self): ...\n"
}
SUBCLASS = "from kiln import Schema\n\nclass Mine(Schema):\n    def handle_error(self): ...\n"


def lines_reported(repo, page, name):
    [finding] = judged(repo, page, SCHEMA, {"kiln/schema.py": ("handle_error", "on_error")}, name)
    assert finding["severity"] == "error"
    return finding["detail"] or finding["line"]


def test_an_override_is_read_in_an_indented_example(repo):
    example = "".join(f"    {line}\n" for line in SUBCLASS.splitlines())
    page = f"Override `handle_error <kiln.Schema.handle_error>`.\n\n.. code:: python\n\n{example}"
    assert lines_reported(repo, page, "a.rst") == "Mentioned at a.rst:1, a.rst:8"


def test_an_override_does_not_excuse_the_member_of_its_base(repo):
    page = f"Override `kiln.Schema.handle_error`.\n\n```python\n{SUBCLASS}```\n"
    assert lines_reported(repo, page, "a.md") == "Mentioned at a.md:1, a.md:7"


def test_emphasis_inside_a_code_element_is_passed_over(repo):
    page = "<dt><code><strong>Schema.handle_error</strong>(<i>error</i>)</code></dt>\n"
    assert lines_reported(repo, page, "a.md") == 1


@pytest.mark.parametrize(("script", "gone"), [("completion/kiln.bash", ["--dir"]), ("kiln.sh", [])])
def test_a_completion_script_keeps_no_flag_alive(repo, script, gone):
    before = {
        "main.go": 'package main\nfunc init() { pflag.StringVarP(&Dir, "dir", "d", "", "Go") }\n',
        script: 'case "$prev" in\n  -d|--dir) _filedir ;;\nesac\n',
    }
    assert errors(repo, "`kiln --dir x`", before, {"main.go": ('"dir"', '"folder"')}) == gone


@pytest.mark.parametrize(("edit", "gone"), [("--output json", ["--json"]), ("--json -q", [])])
def test_a_flag_that_the_tests_give_up_is_not_taken_to_be_declared_anew(repo, edit, gone):
    flag = "add_argument('--json', action='store_true')"
    before = {"kiln/cli.py": f"parser.{flag}\n", "tests/test_cli.py": "run('kiln --json')\n"}
    after = {
        "kiln/cli.py": (flag, "add_argument('--output', choices=['json', 'text'])"),
        "tests/test_cli.py": ("--json", edit),
    }
    assert errors(repo, "`kiln --json`", before, after) == gone


@pytest.mark.parametrize(("test", "gone"), [("{}", ["noInfo"]), ("{noInfo: false}", [])])
def test_an_option_that_the_tests_give_up_did_not_go_to_a_new_dependency(repo, test, gone):
    before = {
        "package.json": '{"name": "kiln"}',
        "lib/log.js": "function log(options) { return options.noInfo }\n",
        "test/log.test.js": "log({noInfo: true})\n",
    }
    after = {
        "package.json": '{"name": "kiln", "dependencies": {"weblog": "1"}}',
        "lib/log.js": "const weblog = require('weblog')\nfunction log() { return weblog }\n",
        "test/log.test.js": ("{noInfo: true}", test),
    }
    assert errors(repo, "- `noInfo`: say less\n", before, after) == gone


@pytest.mark.parametrize(
    ("path", "code", "page", "name"),
    [
        ("index.js", "module.exports.fireWith = require('./a')\n", "`kiln.fireWith()`", "fireWith"),
        ("a.js", "if (rec_options.skip_headers) go()\n", "- `skip_headers`", "skip_headers"),
        ("a.go", 'package a\nvar m = "kiln_loads{state=1}"\n', "- `kiln_loads`", "kiln_loads"),
        ("kiln/a.py", 'os.getenv("AWS_META_URL")\n', "- `AWS_META_URL`", "AWS_META_URL"),
        ("kiln/a.py", "class A:\n  max_heat = 1\n", "`kiln config set max_heat 9`", "max_heat"),
        (
            "src/main.rs",
            "fn main() { app.args_from_usage(\"-l, --level=[level] 'How far'\") }\n",
            "Pass `--level`.",
            "--level",
        ),
        ("kiln/templates/a.html", "{% if SITE_LOGO %}", "- `SITE_LOGO`: a picture", "SITE_LOGO"),
        ("kiln/a.py", "cli.add_argument('--vent')\n", "```text\nArgument: --vent\n```", "--vent"),
        ("a.rs", "pub enum State {\n    DoorLeftOpen,\n}\n", "Is DoorLeftOpen", "DoorLeftOpen"),
        ("kiln/a.py", "class A:\n  max_heat = 1\n", "```\n.set max_heat 9\n```", "max_heat"),
        ("kiln/retry_job.py", "class RetryJob: ...\n", "Raise RetryJob to wait.", "RetryJob"),
        ("kiln/a.py", "class ShelfEntry: ...\n", "It returns a ShelfEntry.", "ShelfEntry"),
        ("kiln/a.py", "class HotPot: ...\n", "[HotPot](https://kiln.example/api#HotPot)", "HotPot"),
        ("kiln/a.py", 'OPTIONS = [(("-v", "--vent"), {})]\n', "- `--vent`: let air in", "--vent"),
        ("kiln/a.py", 'OPTIONS = [(("--vent",), {})]\n', "Run `kiln --vent`.", "--vent"),
        ("kiln/templates/a.html", "{{ config.MAP_ID }}", "```\na['MAP_ID'] = 1\n```", "MAP_ID"),
        ("kiln/a.py", "def purge_old(): ...\n", "`purge_old` rids of older versions", "purge_old"),
        ("Dockerfile", "ARG KILN_SUM=1\n", "```\nIt prints: KILN_SUM=1\n```", "KILN_SUM"),
    ],
)
def test_a_name_is_followed(repo, path, code, page, name):
    assert errors(repo, page, {path: code}, {path: "\n"}) == [name]


@pytest.mark.parametrize(
    ("path", "code", "page"),
    [
        ("kiln/a.py", 'os.getenv("AWS_SECRET_ACCESS_KEY")\n', "- `AWS_SECRET_ACCESS_KEY`"),
        ("kiln/templates/a.html", "{{ STATIC_URL }}", "- `STATIC_URL`: Django's"),
        ("kiln/templates/a.html", "{{ SITE_LOGO }}", "Your template may read `SITE_LOGO`."),
        ("examples/templates/a.html", "{{ SITE_LOGO }}", "- `SITE_LOGO`: a picture"),
        ("kiln/a.py", 'run(["git", "--no-pager"])\n', "Run `git --no-pager`, or `--no-pager`."),
        ("kiln/a.py", 'run(["docker", "run", "--init"], check=True)\n', "- `--init`: reaps"),
        (
            "kiln/a.py",
            'ARGS = [\n  "--disable-gpu",\n  "--no-sandbox",\n]\n',
            "- `--disable-gpu`: off",
        ),
        ("kiln/a.py", 'args.append("--no-merges")\n', "- `--no-merges`: hides them"),
        ("kiln/a.py", "class CronJob: ...\n", "Deploy it as a Kubernetes CronJob."),
        ("kiln/a.py", "class ProxyError: ...\n", "Then requests gives a ProxyError."),
        ("kiln/shells.py", "class PowerShell: ...\n", "It also runs in PowerShell."),
    ],
)
def test_a_name_that_may_be_another_programs_is_not(repo, path, code, page):
    assert errors(repo, page, {path: code}, {path: "\n"}) == []


@pytest.mark.parametrize(
    ("name", "page", "gone"),
    [
        ("examples/gas/README.md", "`kiln --gas-mark 4`", ["--gas-mark"]),
        ("docs/a.md", "`kiln --gas-mark 4`", []),
        ("docs/a.rst", ".. literalinclude:: ../examples/gas/run.py\n\n``light_up``", ["light_up"]),
        ("docs/a.rst", ".. literalinclude:: ../examples/oil/run.py\n\n``light_up``", []),
    ],
)
def test_a_page_that_explains_an_example_is_held_to_it(repo, name, page, gone):
    code = "def light_up(parser):\n    parser.add_argument('--gas-mark')\n"
    before = {"examples/gas/run.py": code, "examples/oil/run.py": ""}
    assert errors(repo, page, before, {"examples/gas/run.py": "\n"}, name) == gone


@pytest.mark.parametrize(
    ("code", "old", "new", "gone"),
    [
        ('PREFIX = "KILN_"\ntemp_dir = read("{}")\n', "TEMP_DIR", "TMP_DIR", ["KILN_TEMP_DIR"]),
        ('PREFIX = "KILN_"\nx = read("{}")\n', "TEMP_DIR", "temp_dir", []),
        ('PREFIX = "OVEN_"\nx = read("{}")\n', "TEMP_DIR", "TMP_DIR", []),
        (
            '@click.option("{}")\ndef main(**given): ...\nmain(auto_envvar_prefix="KILN")\n',
            *("--temp-dir", "--tmp-dir", ["KILN_TEMP_DIR"]),
        ),
    ],
)
def test_a_variable_goes_with_the_setting_that_it_is_made_from(repo, code, old, new, gone):
    before, after = {"kiln/a.py": code.format(old)}, {"kiln/a.py": (old, new)}
    assert errors(repo, "Set `KILN_TEMP_DIR`.", before, after) == gone


@pytest.mark.parametrize(
    ("path", "module", "is_gone"),
    [("lib/a.go", "acme/pots/lib", True), ("a.go", "acme/lib", True), ("a.go", "b/c/lib", False)],
)
def test_a_go_project_needs_no_manifest_to_own_its_packages(repo, path, module, is_gone):
    page = f'```go\nimport "example.org/{module}"\n\nvar m = lib.NewMeter()\n```\n'
    before = {path: "package lib\n\nfunc NewMeter() {}\n"}
    assert errors(repo, page, before, {path: "package lib\n"}) == ["NewMeter"] * is_gone


def test_a_program_goes_with_its_folder(repo):
    before = {"cmd/pot_info/main.go": "// Usage: pot_info\npackage main\n"}
    assert errors(repo, "It has `pot_info`.", before, dict.fromkeys(before)) == ["pot_info"]


def test_a_variable_may_be_named_after_a_project_of_two_words(repo):
    before = {"package.json": '{"name": "hot-pot"}', "run.zsh.in": "echo $HOT_POT_LID\n"}
    assert errors(repo, "`HOT_POT_LID`", before, {"run.zsh.in": "\n"}) == ["HOT_POT_LID"]


def test_a_variable_lives_on_in_settings_that_stay_as_they_were(repo):
    before = {
        "kiln/a.py": 'heat = os.getenv("MAX_HEAT")\n',
        "kiln/b.py": "class Settings(BaseSettings):\n    max_heat: int = 3\n",
    }
    assert errors(repo, "Set `MAX_HEAT`.", before, {"kiln/a.py": "heat = load()\n"}) == []


def test_a_word_in_code_that_stays_as_it_was_keeps_no_variable_alive(repo):
    before = {"kiln/a.py": 'os.getenv("POT_TMP")\n', "kiln/b.py": 'mkdir("pot-tmp")\n'}
    assert errors(repo, "Set `POT_TMP`.", before, {"kiln/a.py": "\n"}) == ["POT_TMP"]


def test_an_option_of_a_class_that_is_imported_from_the_project_is_the_projects(repo):
    page = "```js\nconst Oven = require('pots')\nnew Oven({ doorName: 'a' })\n```\n"
    before = {"package.json": '{"name": "pots"}', "src/door.js": "open(this.options.doorName)\n"}
    assert errors(repo, page, before, {"src/door.js": "open()\n"}) == ["doorName"]


def test_a_package_called_template_is_part_of_the_product(repo):
    classes = {
        "kiln/template/engine.py": "class Jinja:\n    def from_string(self): ...\n",
        "kiln/forms.py": "class Jinja:\n    def render(self): ...\n",
    }
    repo.commit({**classes, "README.md": "Call `Jinja.from_string` or `Jinja.parse`.\n"})
    assert [f["message"] for f in repo.findings("--all", rule="mention-")] == [
        "the class `Jinja` has no member `parse`"
    ]


def test_a_check_of_everything_prints_every_old_finding(repo):
    repo.commit({f"docs/{n}.md": f"[x](no{n}.md)\n" for n in range(8)})
    assert repo.run("check", "--all").out.count("warning mention-gone") == 8


def test_a_line_that_had_the_new_name_for_something_else_tells_of_no_rename(repo):
    code = "package a\n\ntype Oven struct {\n\tTimer HeatTimer\n}\n\ntype HeatTimer struct{}\n"
    after = {"a.go": ("HeatTimer", "Timer")}
    assert errors(repo, "`Timer` is a `HeatTimer`.", {"a.go": code}, after) == ["HeatTimer"]
