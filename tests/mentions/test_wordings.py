"""The everyday ways in which a page names a subcommand or an option, or states a value."""

import pytest

from tests.mentions.scenes import errors, judged

PARSER = 'sub.add_parser("fire")\nsub.add_parser("purge")\np.add_argument("--port", default=8000)\n'
VALUES = "MAX_POTS = 50\n\n\ndef load(timeout=30, keep_warm=True): ...\n"
POTS, TIMEOUT, WARM = ("50", "60"), ("30", "45"), ("True", "False")
CLICK = "@click.group()\ndef cli(): ...\n" + "".join(
    f"@cli.command()\ndef {name}(): ...\n" for name in ("fire", "cool", "vent")
)


@pytest.mark.parametrize(
    ("page", "is_named"),
    [
        ("## Commands\n\n### `purge`\n", True),
        ("## Commands\n\n### purge\n", True),
        ("## Commands\n\n- `purge`: empties it\n", True),
        ("| Command | Does |\n|-|-|\n| `purge` | Empties it |\n", True),
        ("The `purge` subcommand empties it.", True),
        ("## Commands\n\n## Modes\n\n### `purge`\n", False),
        ("| Mode | Does |\n|-|-|\n| `purge` | Empties it |\n", False),
        ("Use the mode `purge`.", False),
        ("| Old | New |\n|-|-|\n| `kiln purge` | `kiln clean` |\n", False),
    ],
)
def test_a_subcommand_without_its_program(repo, page, is_named):
    found = errors(repo, page, {"kiln/cli.py": PARSER}, {"kiln/cli.py": ("purge", "clean")})
    assert found == ["purge"] * is_named
    repo.run("fix")
    assert repo.read("docs/guide.md") == (page.replace("purge", "clean") if is_named else page)


@pytest.mark.parametrize(
    ("page", "edit", "is_stated"),
    [
        ("The default `timeout` of `load` is 30.", TIMEOUT, True),
        ("By default `load` waits 30s; change it with `timeout`.", TIMEOUT, True),
        ("| Parameter | Default |\n|-|-|\n| timeout | 30 |", TIMEOUT, True),
        ("It waits 30 seconds unless you pass `timeout`.", TIMEOUT, True),
        ("Pass 30 as `timeout`, unless it is cold.", TIMEOUT, False),
        ("`keep_warm` is enabled by default.", WARM, True),
        ("`keep_warm` is disabled by default.", WARM, False),
        ("The limit of 50 comes from `kiln.a.MAX_POTS`.", POTS, True),
        (f"`MAX_POTS` is the {'very ' * 15}most, and is\nset to **50**.", POTS, True),
        ("`MAX_POTS` was 50 at first.", POTS, False),
    ],
)
def test_a_value_in_a_sentence(repo, page, edit, is_stated):
    assert bool(errors(repo, page, {"kiln/a.py": VALUES}, {"kiln/a.py": edit})) == is_stated


@pytest.mark.parametrize(
    ("path", "code", "name"),
    [
        ("src/a.rs", 'fn a() { var("KILN_PORT").unwrap_or_else(|_| "30".into()); }', "KILN_PORT"),
        (
            "src/a.rs",
            "impl Default for A {\n    fn default() -> Self { Self { max_age: 30 } }\n}",
            "max_age",
        ),
        ("a.js", "program.option('--port <n>', 'port', parseInt, 30)", "--port"),
        ("a.js", "const n = o.maxAge ?? 30", "maxAge"),
    ],
)
def test_a_default_in_the_code(repo, path, code, name):
    assert errors(repo, f"`{name}` defaults to 30.", {path: code}, {path: TIMEOUT}) == [name]


@pytest.mark.parametrize(
    ("path", "code", "page"),
    [
        ("package.json", '{"scripts": {"@": "eslint ."}}', "Run `npm run @`."),
        ("kiln/a.py", "def @(text):\n    return text\n", "Use `@`."),
        ("a.js", "export class Oven {\n  @(a) { return a }\n}\n", "### `Oven#@(a)`\n"),
    ],
)
def test_a_short_definition_that_only_changed_its_name_is_followed(repo, path, code, page):
    old, new = "slugify", "tidy"
    judged(repo, page.replace("@", old), {path: code.replace("@", old)}, {path: (old, new)})
    repo.run("fix")
    assert repo.read("docs/guide.md") == page.replace("@", new)


@pytest.mark.parametrize(
    ("path", "code", "old", "page"),
    [
        (
            "a.tsx",
            "export const Banner = () => <b/>",
            "Banner",
            "```tsx\n<Banner title='a' />\n```",
        ),
        (
            "a.go",
            'package a\nvar n = viper.GetInt("oven.heat")',
            "heat",
            "```yaml\noven:\n  heat: 3\n```",
        ),
    ],
)
def test_a_component_and_a_nested_key(repo, path, code, old, page):
    assert errors(repo, page, {path: code}, {path: (old, "Other")}) == [old]


@pytest.mark.parametrize(
    ("path", "code", "edit", "page"),
    [
        (
            "kiln/cli.py",
            CLICK,
            CLICK + "@cli.command()\ndef load(): ...\n",
            "- `fire`\n- `cool`\n- `vent`",
        ),
        (
            "a.ts",
            "export interface O {\n  topHeat: 1\n  lowHeat: 1\n  fanOn: 1\n}\n",
            ("}", "  ventOpen?: 1\n}"),
            "- `topHeat`\n- `lowHeat`\n- `fanOn`",
        ),
    ],
)
def test_a_list_lacks_a_new_subcommand_or_an_optional_field(repo, path, code, edit, page):
    assert [f["rule"] for f in judged(repo, page, {path: code}, {path: edit})] == [
        "mention-incomplete"
    ]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        (".cursor/rules/a.mdc", "---\nglobs: @/**\n---\n"),
        ("a.md", '```go\nimport "example.org/kiln/@"\n```\n'),
    ],
)
def test_a_glob_and_an_import_follow_their_folder(repo, name, page):
    code = "package auth\n\nfunc Login() {}\n"
    before = {"go.mod": "module example.org/kiln\n", "auth/a.go": code}
    after = {"auth/a.go": None, "pkg/auth/a.go": code}
    assert len(judged(repo, page.replace("@", "auth"), before, after, name)) == 1
    repo.run("fix")
    assert repo.read(name) == page.replace("@", "pkg/auth")


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.md", "`load_pots` → `put_pots`"),
        ("a.md", "| v1 | v2 |\n|-|-|\n| `load_pots` | `put_pots` |"),
        ("a.md", "```py\n# Before\nload_pots(1)\n# After\nput_pots(1)\n```"),
        ("a.md", "Not ~~`load_pots`~~."),
        ("a.md", "It has one way in (was `load_pots`)."),
        ("a.md", "On versions older than 2.0, use `load_pots`."),
        ("a.md", '!!! warning "Removed in 2.0"\n\n    That is `load_pots`.'),
        ("a.md", "```diff\n- load_pots(1)\n```"),
        ("a.mdx", "{/* `load_pots()` */}"),
        ("a.rst", ".. versionchanged:: 2.0\n   It does the work of load_pots.\n"),
        ("a.rst", ".. a note on load_pots\n"),
    ],
)
def test_a_page_that_tells_of_the_rename_is_left_alone(repo, name, page):
    before = {"kiln/a.py": "def load_pots(count): ...\n", "b.md": "Call `load_pots`."}
    found = judged(repo, page, before, {"kiln/a.py": ("load", "put")}, name)
    assert [finding["path"] for finding in found] == ["b.md"]


@pytest.mark.parametrize(
    "page",
    [
        "It warns at 50% of `MAX_POTS`.",
        "`MAX_POTS` came with issue #50.",
        "Checking `MAX_POTS` takes 50 ms.",
        "For example, set `MAX_POTS` to 50.",
        "`MAX_POTS` caps a load, and the page size is 50.",
        "`MAX_POTS` must be at least 50.",
        "If `MAX_POTS` is 50, it is full.",
        "| Name | Recommended |\n|---|---|\n| `MAX_POTS` | 50 |",
    ],
)
def test_a_number_near_a_constant_need_not_be_its_value(repo, page):
    found = judged(
        repo, page, {"kiln/a.py": VALUES, "b.md": "`MAX_POTS` is 50."}, {"kiln/a.py": POTS}
    )
    assert [finding["path"] for finding in found] == ["b.md"]


@pytest.mark.parametrize(
    ("page", "is_ours"),
    [
        ("Use uvicorn's `--port`.", False),
        ("Pass `--port` to `uvicorn run`.", False),
        ("Use Kiln's `--port`.", True),
        ("Use the server's `--port`.", True),
        ("Use our CLI's `--port`.", True),
        ("Here's `--port`.", True),
        ("Set `--port` to `auto`.", True),
    ],
)
def test_a_sentence_may_say_whose_flag_it_is(repo, page, is_ours):
    assert bool(errors(repo, page, {"kiln/a.py": PARSER}, {"kiln/a.py": ("port", "at")})) == is_ours


@pytest.mark.parametrize(
    ("path", "code", "edit", "page"),
    [
        ("kiln/a.py", "def main(): ...", ("main", "start"), "Branch from `main`."),
        ("kiln/a.py", "def fire(vent): ...", "@old(vent='a')\ndef fire(a): ...", "`fire(vent=1)`"),
        (
            "a.ts",
            "export class Oven {\n  topHeat: number\n}",
            ("topHeat: number", "constructor(public readonly topHeat: number) {}"),
            "`Oven.topHeat`",
        ),
        (
            "kiln/a.py",
            CLICK,
            CLICK + "@cli.command()\ndef load(): ...\n",
            "Some common ones:\n\n- `fire`\n- `cool`\n- `vent`",
        ),
    ],
)
def test_further_changes_that_leave_a_page_right(repo, path, code, edit, page):
    assert judged(repo, page, {path: code}, {path: edit}) == []


@pytest.mark.parametrize(
    ("path", "code", "edit", "name", "page"),
    [
        (
            "src/a.rs",
            'fn a() { b.long("age").short(1).default_value("30"); }',
            TIMEOUT,
            "a.md",
            "`--age` defaults to 30.",
        ),
        (
            "src/a.rs",
            'fn a() { b.subcommand(Command::new("purge")); }',
            ("purge", "x"),
            "a.md",
            "`kiln purge`",
        ),
        (
            "kiln/a.py",
            'getenv("KILN_AGE", default="30")',
            TIMEOUT,
            "a.md",
            "`KILN_AGE` defaults to 30.",
        ),
        (
            "action.yml",
            "inputs:\n  max-age:\n    default: 30  # 30 at most\n",
            TIMEOUT,
            "a.md",
            "`max-age` defaults to 30.",
        ),
        ("tox.ini", "[testenv:{lint,typing}]\n", (",typing", ",x"), "AGENTS.md", "`tox -e typing`"),
        ("docs/Makefile", "pages:\n\tx\n", ("pages", "site"), "AGENTS.md", "`make -C docs pages`"),
        (
            "kiln/a.py",
            "class Oven:\n    def shut(self): ...\nshut = 1",
            ("def shut", "def x"),
            "a.rst",
            ".. class:: Oven\n\n   .. method:: shut()\n",
        ),
        (
            "src/a.rs",
            "pub enum Step {\n    FireUp,\n    CoolOff(u8),\n    VentOut { a: u8 },\n}",
            ("FireUp,", "FireUp,\n    LoadIn,"),
            "a.md",
            "- `FireUp`\n- `CoolOff`\n- `VentOut`",
        ),
    ],
)
def test_further_changes_that_leave_a_page_behind(repo, path, code, edit, name, page):
    assert len(judged(repo, page, {path: code}, {path: edit}, name)) == 1


@pytest.mark.parametrize(
    ("code", "edit", "page"),
    [
        ('s.add_parser("build")', ("build", "make"), "Docker has the `build` command."),
        (PARSER, ("purge", "clean"), "The `purge` command of apt is `apt purge`."),
        ("def install(): ...", ("install", "set_up"), "Run the target `install`."),
        ("def Open(): ...", ("Open", "Show"), "Click `Open`."),
    ],
)
def test_an_everyday_word_is_not_taken_for_the_projects(repo, code, edit, page):
    assert judged(repo, page, {"kiln/a.py": code}, {"kiln/a.py": edit}) == []


@pytest.mark.parametrize(
    "page",
    [
        "```py\n# Before you start\nput_pots = 1\nkiln.load_pots(put_pots)\n```",
        "| Old | New |\n|-|-|\n| `fill` | `load_pots` |",
        "| Before hook | After hook |\n|-|-|\n| `load_pots` | none |",
        '!!! note "Older versions"\n\n    ```\n    a\n    ```\n\nCall `load_pots`.',
    ],
)
def test_a_page_that_only_looks_like_one_about_the_past_is_still_held(repo, page):
    before = {"kiln/a.py": "def load_pots(count): ...\n"}
    assert errors(repo, page, before, {"kiln/a.py": ("load", "put")}) == ["load_pots"]


def test_an_unrelated_constant_in_the_same_place_is_only_suggested(repo):
    after = {"kiln/a.py": ("MAX_POTS", "FAN_SPEED")}
    (found,) = judged(repo, "`MAX_POTS`", {"kiln/a.py": VALUES}, after)
    assert "`FAN_SPEED` may have taken its place" in found["message"]


@pytest.mark.parametrize(("program", "gone"), [("kiln", ["--port"]), ("uvicorn", [])])
def test_the_help_that_argparse_prints(repo, program, gone):
    page = f"```\nusage: {program} [-h] [--port PORT]\n\n  --port PORT  Where\n```\n"
    assert errors(repo, page, {"kiln/a.py": PARSER}, {"kiln/a.py": ("port", "at")}) == gone


@pytest.mark.parametrize(("where", "gone"), [(" in `log.go`", ["lineData"]), ("", [])])
def test_a_private_type_counts_beside_the_name_of_its_file(repo, where, gone):
    before = {"log.go": "package kiln\n\ntype lineData struct{}\n"}
    assert errors(repo, f"See `lineData`{where}.", before, {"log.go": "package kiln\n"}) == gone


def test_a_parameter_that_gives_way_to_any_arguments_only_warns(repo):
    before = {"a.js": "export class Query {\n  then(onError) {\n    return f(onError)\n  }\n}\n"}
    after = {"a.js": ("onError", "...args")}
    [found] = judged(repo, "`then` takes a function, `onError`.", before, after)
    assert found["severity"] == "warning"


@pytest.mark.parametrize(
    ("variable", "rest", "is_gone"),
    [
        ("KILN_SPAN", "func f() {\n\tspan := 1\n}", True),
        ("KILN_SPAN", "type C struct {\n\tSpan int\n}", False),
        ("KILN_TWO_MAX_SPAN", "type C struct {\n\tMaxSpan int\n}", False),
    ],
)
def test_a_prefix_makes_a_variable_only_of_a_setting(repo, variable, rest, is_gone):
    prefix = variable.removesuffix("_SPAN").removesuffix("_MAX")
    before = {
        "a.go": f'package kiln\n\nvar v = os.Getenv("{variable}")\n',
        "b.go": f'package kiln\n\nfunc g() {{\n\tviper.SetEnvPrefix("{prefix}")\n}}\n\n{rest}\n',
    }
    found = errors(repo, f"Set `{variable}`.", before, {"a.go": "package kiln\n"})
    assert found == [variable] * is_gone


@pytest.mark.parametrize(
    ("page", "is_gone"),
    [
        ('```js\ntls {\n  caCert = "a.pem"\n}\n```\n', True),
        ('```\n[tls]\ncaCert = "a.pem" # Optional\n```\n', True),
        ('```js\ncaCert = "a.pem"\nconnect(caCert)\n```\n', False),
        ("The checks that used to live in `caCert` are here.", False),
        ("It replaces what Kiln 1.x had in `caCert`.", False),
    ],
)
def test_a_key_in_settings_that_are_marked_as_something_else(repo, page, is_gone):
    before = {"a.go": 'package kiln\n\ntype TLS struct {\n\tCert string `hcl:"caCert"`\n}\n'}
    assert errors(repo, page, before, {"a.go": "package kiln\n"}) == ["caCert"] * is_gone


@pytest.mark.parametrize(("above", "gone"), [("@kiln.hookimpl\n", ["add_glazes"]), ("", [])])
def test_an_example_that_implements_a_hook_does_not_invent_it(repo, above, gone):
    page = f"Write `add_glazes()`:\n\n```python\n{above}def add_glazes(add):\n    add(1)\n```\n"
    before = {"kiln/hooks.py": "@hookspec\ndef add_glazes(add): ...\n"}
    assert errors(repo, page, before, {"kiln/hooks.py": ""}) == gone


def test_a_short_flag_outlives_a_long_text_of_help(repo):
    code = "struct Cli {\n    #[arg(short, long)]\n    base: String,\n}\n"
    longer = ("long)", 'long,\n long_help = "See [this].' + "\nAnd more." * 20 + '"\n)')
    assert judged(repo, "Run `kiln -b x`.", {"src/a.rs": code}, {"src/a.rs": longer}) == []


@pytest.mark.parametrize(
    ("path", "code", "page"),
    [
        ("bin/kiln", '#!/usr/bin/env node\nprogram.option("--top-heat", "So")\n', "`--top-heat`"),
        ("bin/kiln", '#!/usr/bin/python3\np.add_argument("--top-heat")\n', "`--top-heat`"),
        (
            "kiln/a.py",
            'p.add_argument("--top-heat")\n',
            "```\n--a  One. See\n     `--help a` too.\n--b  Two\n--top-heat  Three\n```\n",
        ),
        ("kiln/a.py", 'given["top-heat"]\n', "```\noven:\n  top-heat: 3 # So\n  fan: on\n```\n"),
        ("charts/kiln/values.yaml", "fan: 1\ntop-heat: 3\n", "- `top-heat`: how hot"),
    ],
)
def test_further_files_and_blocks(repo, path, code, page):
    [gone] = errors(repo, page, {path: code}, {path: ("top-heat", "most")})
    assert gone.endswith("top-heat")
