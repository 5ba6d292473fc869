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
