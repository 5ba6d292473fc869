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
@pytest.mark.parametrize(
    ("page", "severity"), [(LISTED, "error"), ("Use `fast`, `slow` or `sealed`.\n", "warning")]
)
def test_a_choice_leaves_the_others(repo, path, code, edit, page, severity):
    (found,) = judged(repo, page, {path: code}, {path: edit})
    assert found["severity"] == severity
    assert "the choice `sealed`" in found["message"]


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


ARGUMENT = "\n  .arg(\n    Arg::new(A)\n    .short('{0[0]}')\n    .long(\"{0}\"),\n  )"


def test_a_chain_of_calls_gives_each_letter_to_its_own_flag(repo):
    first, second = map(ARGUMENT.format, ("all", "bake"))
    before, after = {"a.rs": f"fn f() {{\n  cli{first}{second};\n}}\n"}, {"a.rs": (first, "")}
    assert errors(repo, "`kiln -a` or `kiln -b`", before, after) == ["-a"]


@pytest.mark.parametrize(
    ("page", "path", "letter"),
    [
        ("`kiln -t 9`", "scripts/release.py", "t"),
        ("`kiln -h`", "kiln/cli.py", "h"),
        ("`kiln ./fire.py -t 9`", "kiln/cli.py", "t"),
    ],
)
def test_a_letter_of_a_helper_the_parser_or_the_readers_script(repo, page, path, letter):
    before = {path: f'parser.add_argument("-{letter}", "--host")\n'}
    assert judged(repo, page, before, {path: 'parser.add_argument("--host")\n'}) == []


def test_typer_takes_a_flag_after_its_default(repo):
    code = 'import typer\ndef main(heat: int = typer.Option(3, "--top-heat", "-t")): ...\n'
    after = {"kiln/cli.py": ('"--top-heat", "-t"', '"--peak"')}
    page = "`kiln -t 9`\n\n`kiln --top-heat 9`\n"
    assert sorted(errors(repo, page, {"kiln/cli.py": code}, after)) == ["--top-heat", "-t"]


@pytest.mark.parametrize(
    ("path", "sealed", "now"),
    [
        ("src/a.js", "case 'sealed':\n", ""),
        ("src/a.js", "case 'sealed': break\n", "case cooling.ModeSealed: break\n"),
        ("scripts/a.js", "case 'sealed': break\n", ""),
    ],
    ids=["the default takes it", "a constant has it", "only a helper had it"],
)
def test_a_choice_that_may_still_be_made(repo, path, sealed, now):
    code = "switch (m) {{\ncase 'fast': break\ncase 'slow': break\n{}default: wait()\n}}\n"
    assert judged(repo, LISTED, {path: code.format(sealed)}, {path: code.format(now)}) == []


def test_a_member_may_be_named_like_a_variable_of_the_system(repo):
    before = {"kiln/a.py": "class Mode(Enum):\n    EDITOR = 1\n    OTHER = 2\n"}
    assert errors(repo, "`Mode.EDITOR`", before, {"kiln/a.py": ("EDITOR", "PEN")}) == ["EDITOR"]
