import os
import shutil
import subprocess
import sys

import pytest

from moorline.core.errors import MoorlineError
from moorline.sitegen.site import output as output_module
from moorline.sitegen.site.output import MANIFEST, Output
from tests.sitegen.support import SMALL, build, contents, text_of, wiki_page
from tests.support import ROOT, SCRIPTS, Repo, execute


def publish(folder, files):
    output = Output(str(folder))
    output.add(files)
    output.publish()


def test_a_folder_that_moorline_did_not_make_is_left_alone(repo):
    repo.commit({**SMALL, "site/index.html": "mine"})
    for arguments in ((), ("--out", "."), ("--into", "kiln")):
        result = repo.run("build", *arguments)
        assert (result.code, "did not write" in result.err) == (2, True)
    assert repo.git("status", "--porcelain") == ""


def test_a_rebuild_removes_its_old_pages_and_keeps_the_files_of_others(tmp_path):
    publish(tmp_path, {"old/a.html": b"a", "b.html": b"b"})
    (tmp_path / "CNAME").write_text("example.org")
    publish(tmp_path, {"b.html": b"new"})
    assert sorted(os.listdir(tmp_path)) == [MANIFEST, "CNAME", "b.html"]
    with pytest.raises(MoorlineError, match="CNAME is in the way"):
        publish(tmp_path, {"CNAME": b"ours"})


def test_neither_a_manifest_nor_a_link_leads_a_build_out_of_its_folder(tmp_path):
    (tmp_path / "precious").write_text("x")
    site = tmp_path / "site"
    site.mkdir()
    (site / "up").symlink_to(tmp_path)
    (site / MANIFEST).write_text('{"files": {"../precious": ["", ""]}}')
    publish(site, {"a.html": b""})
    with pytest.raises(MoorlineError, match="leads outside"):
        publish(site, {"up/new.html": b""})
    assert sorted(os.listdir(tmp_path)) == ["precious", "site"]
    (site / MANIFEST).write_text('{"files": [')
    with pytest.raises(MoorlineError, match="damaged"):
        publish(site, {})


def test_a_full_disk_leaves_the_previous_site(tmp_path, monkeypatch):
    publish(tmp_path, {"a.html": b"old", "b.html": b"old", "gone.html": b"old"})
    before = contents(tmp_path)

    def nearly_full(path, mode):
        if mode == "wb" and path.endswith("1"):
            raise OSError(28, "No space left on device")
        return open(path, mode)

    monkeypatch.setattr(output_module, "open", nearly_full, raising=False)
    with pytest.raises(OSError, match="No space"):
        publish(tmp_path, {"a.html": b"new", "b.html": b"new"})
    assert contents(tmp_path) == before


def test_a_builder_that_fails_leaves_the_previous_site(repo, tmp_path):
    before = contents(build(repo.commit(SMALL).path))
    shutil.rmtree(repo.path / ".git/moorline/cache")  # It holds what the builder made.
    (tmp_path / "mkdocs").mkdir()
    (tmp_path / "mkdocs/__init__.py").write_text("raise SystemExit('out of ink')")
    result = repo.write({"kiln/heat.py": "MAX_HEAT = 9\n"}).run(
        "build", env={"PYTHONPATH": str(tmp_path)}
    )
    assert (result.code, "out of ink" in result.err) == (2, True)
    assert contents(repo.path / "site") == before


def test_a_rebuild_after_edits_equals_a_first_build(repo):
    wiki = {f".moorline/wiki/{n}.md": wiki_page(n, "See [b](b.md).") for n in "abc"}
    site = build(repo.commit({**SMALL, **wiki}).path)
    untouched = (site / "aspects/max-heat.html").stat().st_mtime_ns
    (site / "purposes/kiln.html").write_text("defaced")
    repo.write({".moorline/wiki/b.md": wiki_page("Renamed"), ".moorline/wiki/c.md": None})
    build(repo.path)
    assert "Renamed" in text_of(site / "wiki/a.html")
    assert (site / "aspects/max-heat.html").stat().st_mtime_ns == untouched
    assert contents(site) == contents(build(repo.path, repo.path / "fresh"))


def test_the_same_commit_gives_the_same_bytes(tmp_path):
    files = {k: v for k, v in contents(ROOT / "examples").items() if "__pycache__" not in k}
    first = Repo.create(tmp_path / "one", files)
    first.git("clone", "-q", "--depth=1", f"file://{first.path}", str(tmp_path / "another name"))
    second = Repo(tmp_path / "another name")
    second.run("search", "berth")
    for repo, seed, zone in ((first, "1", "UTC"), (second, "2", "Pacific/Kiritimati")):
        env = {"PYTHONHASHSEED": seed, "TZ": zone, "SOURCE_DATE_EPOCH": seed * 9}
        assert repo.run("build", env=env).code == 0
    assert contents(first.path / "site") == contents(second.path / "site")


def test_without_the_extra_build_names_the_install_command(repo):
    script = "import sys; sys.modules['nh3'] = None; from moorline.cli import main; main()"
    for command in ("build", "serve"):
        result = execute([sys.executable, "-c", script, command], repo.path)
        assert result.code == 2
        assert "pip install" in result.err
        assert "[site]" in result.err


def test_serve_reloads_on_an_edit_and_survives_a_bad_one(repo, visit):
    repo.commit(SMALL)
    command = [SCRIPTS / "moorline", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=repo.path, **pipes) as server:

        def wait_for(start):
            return next(line for line in server.stdout if line.startswith(start))

        try:
            tab = visit.open(wait_for("Serving").split()[1])
            repo.write({".moorline/config.yaml": "site: ["})
            assert "config.yaml" in wait_for("moorline:")
            repo.write({".moorline/config.yaml": "version: 1\nsite: {title: Oven}\n"})
            tab.wait_for_selector("h1:text('Oven')", timeout=120_000)
            assert tab.request.get(tab.url, headers={"Host": "other.invalid"}).status == 403
            tab.goto(tab.url + "aspects/max-heat.html")
            repo.write({"kiln/.purpose": "aspects: [\n"})
            assert "kiln/.purpose" in wait_for("Broken file")
            tab.wait_for_selector("h1:text('no such page')", timeout=120_000)
            assert "width=device-width" in tab.request.get(tab.url + ".absent").text()
            repo.write(SMALL)
            tab.wait_for_selector("h1:text('max-heat')", timeout=120_000)
            tab.close()
            visit.faults[:] = [fault for fault in visit.faults if "404" not in fault]
        finally:
            server.terminate()


def test_pages_for_a_teams_site_can_be_committed_and_are_not_read_back(repo):
    first = contents(build(repo.commit(SMALL).path, into=repo.path / "manual/knowledge"))
    assert repo.stage().findings("--staged", rule="purpose") == []
    assert contents(build(repo.path, into=repo.path / "manual/knowledge")) == first


def test_what_a_killed_first_build_left_does_not_block_the_next(tmp_path):
    (tmp_path / ".moorline-0a1b2c.tmp").write_text("{")
    publish(tmp_path, {"a.html": b""})
    assert sorted(os.listdir(tmp_path)) == [MANIFEST, "a.html"]
