import os
import signal
import subprocess

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

# Hooks of MkDocs that kill the build, early and late.
KILLS = [
    "def on_post_page(output, **_):\n    os.kill(os.getpid(), signal.SIGKILL)",
    "def on_post_build(**_):\n    os.kill(os.getpid(), signal.SIGKILL)",
    "def on_post_build(**_):\n    os.kill(os.getpid(), signal.SIGINT)",
]


@pytest.fixture
def built(configured):
    configured.build()
    configured.write("site/.nojekyll", "")
    configured.before = configured.site()
    configured.replace("items/def-b.yml", "title: B", "title: Changed")
    return configured


def rebuilds_cleanly(book):
    book.build()
    assert "Changed" in book.read("site/items/def-b/index.html")
    assert "site/.nojekyll" in book.site()
    assert not list(book.root.glob(".site*"))


@posix
@pytest.mark.parametrize("hook", KILLS)
def test_a_killed_build_leaves_the_site(built, hook):
    settings = built.read("mkdocs.yml")
    built.write("kill.py", f"import os, signal\n{hook}\n")
    built.write("mkdocs.yml", f"{settings}hooks: [kill.py]\n")
    result = subprocess.run([*built.command, "build"], cwd=built.root, capture_output=True)
    assert result.returncode in (-signal.SIGKILL, 1)
    assert b"Traceback" not in result.stderr
    assert built.site() == built.before
    built.write("mkdocs.yml", settings)
    rebuilds_cleanly(built)


def test_a_kill_between_the_renames_is_mended_by_the_next_build(built):
    (built.root / "site").rename(built.root / ".site.old")
    built.write(".site.new/index.html", "left over")
    rebuilds_cleanly(built)


@posix
@pytest.mark.parametrize("program", ["claimbook", "mkdocs"])
def test_a_full_disk_leaves_the_site(built, program):
    import resource

    result = subprocess.run(
        [*built.command[:2], program, "build"],
        cwd=built.root,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert result.returncode == 1
    assert "too large" in result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    assert built.site() == built.before
    assert not list(built.root.glob(".site*"))


def test_builds_at_once_leave_one_whole_site(built):
    builds = [subprocess.Popen([*built.command, "build"], cwd=built.root) for _ in range(3)]
    assert [build.wait() for build in builds] == [0, 0, 0]
    together = built.site()
    rebuilds_cleanly(built)
    assert built.site() == together


@pytest.mark.parametrize("folder", [".", "..", "items", "items/out", "docs", "notes", "link"])
def test_sources_are_never_replaced(book, folder):
    book.write("notes/deep/paper.tex", "Years of work")
    book.write("docs/index.md", "# Home")
    (book.root / "link").symlink_to("items")
    book.write("mkdocs.yml", f"site_dir: {folder}\n")
    before = book.files()
    assert book.run("build").exit_code == 2
    assert book.files() == before


def test_a_library_in_the_sites_folder_is_never_replaced(book):
    book.build()
    (book.root / "items").rename(book.root / "site/library-files")
    before = book.files()
    assert book.run("build", "--items", "site/library-files").exit_code == 2
    assert book.files() == before


@pytest.mark.parametrize("alias", ["../../out", "/tmp/out", "..", "a\\b"])
def test_no_alias_writes_outside_the_site(book, alias):
    book.replace("items/ex-sum.yml", "ex-old", f"'{alias}'")
    before = book.files()
    assert book.run("build").exit_code == 1
    assert book.files() == before
