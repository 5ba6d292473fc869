"""Ordinary words and letters, which are the project's only by the company that they keep."""

import pytest

from tests.mentions.scenes import errors, judged

UNION = "export type Cooling = 'fast' | 'slow' | 'sealed'\n"
LISTED = "- `fast` opens the door.\n- `slow` opens a vent.\n- `sealed` waits.\n"


@pytest.mark.parametrize(
    ("path", "code", "edit"),
    [
        ("src/a.ts", UNION, (" | 'sealed'", "")),
        ("kiln/a.py", 'Cooling = Literal["fast", "slow", "sealed"]\n', (', "sealed"', "")),
        (
            "src/a.rs",
            'fn f(s: &str) {\n match s {\n "fast" => 1,\n "slow" => 2,\n "sealed" => 3,\n}}\n',
            (' "sealed" => 3,\n', ""),
        ),
    ],
)
@pytest.mark.parametrize("page", [LISTED, "Cooling is `fast`, `slow` or `sealed`.\n"])
def test_a_choice_leaves_the_others(repo, path, code, edit, page):
    assert errors(repo, page, {path: code}, {path: edit}) == ["sealed"]


@pytest.mark.parametrize(
    ("page", "after"),
    [
        ("A `sealed` class has no heirs.\n", "export type Cooling = 'fast' | 'slow'\n"),
        (LISTED, "export { Cooling } from 'cooling'\n"),
        (LISTED, "export enum Old { Sealed }\nexport type Cooling = 'fast' | 'slow' | Old\n"),
    ],
    ids=["alone in the page", "all handed to a package", "made from an enumeration"],
)
def test_a_word_that_is_no_lost_choice(repo, page, after):
    assert judged(repo, page, {"src/a.ts": UNION}, {"src/a.ts": after}) == []


DECLARED = {
    "kiln/cli.py": ('parser.add_argument("-t", "--top-heat")\n', '"-t", '),
    "kiln/main.py": ('@click.option("--top-heat", "-t")\ndef main(): ...\n', ', "-t"'),
    "src/cli.js": ("program.option('-t, --top-heat <n>', 'Heat')\n", "-t, "),
    "src/cli.rs": ("struct Cli {\n    #[arg(short, long)]\n    top_heat: u8,\n}\n", "short, "),
    "src/args.rs": (
        "struct A {\n    #[arg(long, short = 't')]\n    top_heat: u8,\n}\n",
        ", short = 't'",
    ),
}


@pytest.mark.parametrize("path", DECLARED)
@pytest.mark.parametrize("page", ["```sh\nkiln -t 900\n```\n", "- `-t`, `--top-heat`: how hot.\n"])
def test_a_flag_loses_its_short_form(repo, path, page):
    code, short = DECLARED[path]
    assert errors(repo, page, {path: code}, {path: (short, "")}) == ["-t"]


def test_a_short_flag_names_its_successor(repo):
    code = 'package main\nfunc init() {\n\tcmd.Flags().IntP("top-heat", "t", 9, "Heat")\n}\n'
    (found,) = judged(repo, "`kiln -t 9`", {"a.go": code}, {"a.go": ('"t"', '"H"')})
    assert "`-t`, short for `--top-heat`" in found["message"]
    assert "`-H` may have taken its place" in found["message"]


@pytest.mark.parametrize(
    ("page", "more"),
    [
        ("`docker run -t kiln`", ""),
        ("`kiln run docker -t`", ""),
        ("Give `-t` to `ssh`.", ""),
        ("`kiln -t 3`", 'parser.add_argument("-t", "--time")\n'),
        ("`kiln -t 3`", 'ALIASES = {"t": "top-heat"}\n'),
    ],
)
def test_a_letter_that_is_anothers_or_still_works(repo, page, more):
    after = 'parser.add_argument("--top-heat")\n' + more
    before = {"kiln/cli.py": DECLARED["kiln/cli.py"][0]}
    assert judged(repo, page, before, {"kiln/cli.py": after}) == []


@pytest.mark.parametrize(("name", "is_ours"), [("NETRC", True), ("EDITOR", False)])
def test_a_variable_of_one_word(repo, name, is_ours):
    before = {"kiln/a.py": f'import os\nplace = os.getenv("{name}")\n'}
    after = {"kiln/a.py": "place = None\n"}
    assert errors(repo, f"## `{name}`\n\nWhere it is.\n", before, after) == [name] * is_ours


@pytest.mark.parametrize(("others", "is_ours"), [("heat vents", True), ("image ports", False)])
def test_a_plain_key_among_the_projects_other_keys(repo, others, is_ours):
    code = (
        "#[derive(Deserialize)]\nstruct Config {\n    volumes: u8,\n}\n"
        "#[derive(Deserialize)]\nstruct Oven {\n    heat: u8,\n    vents: u8,\n}\n"
    )
    page = "```yaml\nvolumes: 1\n" + "".join(f"{key}: 1\n" for key in others.split()) + "```\n"
    after = {"src/a.rs": ("    volumes: u8,\n", "")}
    assert errors(repo, page, {"src/a.rs": code}, after) == ["volumes"] * is_ours


OPTIONS = "export interface {}Options {{\n  {}\n  scanCount?: number\n}}\n"
FIELDS = "heat?: number\n  vents?: number\n  door?: string"
ENTRIES = "- `heat`: hot.\n- `vents`: air.\n- `door`: shut.\n- `scanCount`: how many.\n"


@pytest.mark.parametrize(
    ("twin", "page", "is_wrong"),
    [
        ("size?: number", "docs/guide.md", True),
        (FIELDS, "docs/guide.md", False),
        (FIELDS, "docs/gas.md", True),
        (FIELDS, "docs/wood.md", False),
    ],
)
def test_an_option_leaves_the_type_that_a_list_describes(repo, twin, page, is_wrong):
    before = {
        "src/gas.ts": OPTIONS.format("Gas", FIELDS),
        "src/wood.ts": OPTIONS.format("Wood", twin),
    }
    after = {"src/gas.ts": ("  scanCount?: number\n", "")}
    assert errors(repo, ENTRIES, before, after, page) == ["scanCount"] * is_wrong


@pytest.mark.parametrize(("path", "is_wrong"), [("src/rules.js", True), ("src/cli.js", False)])
def test_a_plain_word_far_from_the_other_flags_declares_none(repo, path, is_wrong):
    flags = [f"program.option('--{flag}', 'Help')\n" for flag in ("env", "fix", "open", "quiet")]
    after = {"src/cli.js": "".join(flags[1:])}
    after[path] = after.get(path, "") + "export const more = { env: true, 'env': 1 }\n"
    assert (
        errors(repo, "`kiln --env`", {"src/cli.js": "".join(flags)}, after) == ["--env"] * is_wrong
    )


@pytest.mark.parametrize(
    ("sentence", "is_wrong"),
    [("Test against `main` or an older release:", True), ("In older releases, run:", False)],
)
def test_an_older_release_is_not_always_the_past(repo, sentence, is_wrong):
    page = f"{sentence}\n\n```sh\nmake kiln-test\n```\n"
    before, after = {"Makefile": "kiln-test:\n\ttrue\n"}, {"Makefile": "all:\n"}
    assert errors(repo, page, before, after, "CONTRIBUTING.md") == ["kiln-test"] * is_wrong


def test_a_short_flag_that_goes_with_its_long_one_is_no_second_finding(repo):
    before = {"kiln/cli.py": DECLARED["kiln/cli.py"][0]}
    assert errors(repo, "- `-t`, `--top-heat`\n", before, {"kiln/cli.py": "\n"}) == ["--top-heat"]


@pytest.mark.parametrize("written", ["-'1' --vent", "-v --vent...", "air: -v --vent <N>"])
def test_the_macro_of_clap_declares_a_flag_in_several_ways(repo, written):
    code = f'fn f() {{\n    cli.arg(arg!({written} "Let air in"))\n}}\n'
    assert errors(repo, "`kiln --vent`", {"a.rs": code}, {"a.rs": ("vent", "fan")}) == ["--vent"]
