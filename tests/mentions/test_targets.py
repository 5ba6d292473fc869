"""Command lines that choose one of the project's programs, examples, packages or features."""

import pytest

from tests.mentions.scenes import MANIFESTS, errors, judged

MAIN = 'fn main() {\n    println!("glaze");\n}\n'
CRATES = {
    "Cargo.toml": '[package]\nname = "kiln"\n[features]\ngas = []\nwood = []\n'
    '[[bench]]\nname = "heat"\npath = "a.rs"\n',
    "crates/clay/Cargo.toml": '[package]\nname = "kiln-clay"\n',
    "examples/glaze.rs": MAIN,
    "src/bin/purge/main.rs": "fn main() {}\n",
}
NO_GAS = {"Cargo.toml": ("gas = []\n", "")}


@pytest.mark.parametrize(
    ("command", "after", "expected"),
    [
        ("cargo run --release --example glaze", {"examples/glaze.rs": None}, ["glaze"]),
        ("cargo run --bin=purge", {"src/bin/purge/main.rs": None}, ["purge"]),
        ("cargo bench --bench heat", {"Cargo.toml": ('"heat"', '"cold"')}, ["heat"]),
        ("cargo test -p kiln-clay", {"crates/clay/Cargo.toml": None}, ["kiln-clay"]),
        ("cargo build --features wood,gas", NO_GAS, ["gas"]),
        ("cargo build -p other --features gas", NO_GAS, []),
        ("cargo run -- --example glaze", {"examples/glaze.rs": None}, []),
        ("cargo run --bin glaze", {"examples/glaze.rs": None}, []),
        (
            "cargo run --example glaze",
            {"examples/glaze.rs": None, "crates/clay/examples/glaze/main.rs": "fn main() {}\n"},
            [],
        ),
    ],
)
def test_cargo_chooses_by_name(repo, command, after, expected):
    assert errors(repo, f"```sh\n{command}\n```\n", CRATES, after, "README.md") == expected


def test_fix_follows_a_renamed_example(repo):
    after = {"examples/glaze.rs": None, "examples/paint.rs": MAIN}
    judged(repo, "To glaze, run `cargo run --example glaze`.\n", CRATES, after)
    repo.run("fix")
    assert repo.read("docs/guide.md") == "To glaze, run `cargo run --example paint`.\n"


def test_go_runs_a_folder(repo):
    before, after = {"cmd/glaze/main.go": "package main\n"}, {"cmd/glaze/main.go": None}
    assert errors(repo, "Run `go run ./cmd/glaze`.", before, after) == ["./cmd/glaze"]


@pytest.mark.parametrize(
    ("others", "expected"), [({}, ["kiln-purge"]), ({"bin/kiln-purge": "#!"}, [])]
)
def test_a_program_that_the_package_no_longer_installs(repo, others, expected):
    before = {"pyproject.toml": MANIFESTS["pyproject.toml"] + 'kiln-purge = "kiln.cli:purge"\n'}
    after = {"pyproject.toml": MANIFESTS["pyproject.toml"], **others}
    assert errors(repo, "```sh\n$ kiln-purge all\n```\n", before, after) == expected
