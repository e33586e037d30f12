import os
import shutil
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
MINE = ["site/.nojekyll", "site/.git/HEAD", "site/CNAME", "site/items/ex-sum/thesis.pdf"]


@pytest.fixture
def built(configured):
    configured.build()
    for path in MINE:
        configured.write(path, path)
    configured.before = configured.site()
    configured.replace("items/def-b.yml", "title: B", "title: Changed")
    return configured


def rebuilds_cleanly(book):
    book.build()
    assert "Changed" in book.read("site/items/def-b/index.html")
    assert [book.read(path) for path in MINE] == MINE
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


def test_a_kill_while_the_users_files_move_is_mended_by_the_next_build(built):
    shutil.copytree(built.root / "site", built.root / ".site.old")
    (built.root / ".site.old/CNAME").unlink()
    (built.root / MINE[-1]).unlink()
    rebuilds_cleanly(built)


@pytest.mark.parametrize("has_manifest", [True, False])
def test_a_build_removes_what_it_wrote_and_nothing_else(built, has_manifest):
    built.write("site/old/index.html", "<p>My own page</p>")
    if not has_manifest:
        (built.root / "site/.claimbook-files").unlink()
    built.write("docs/index.md", "# Welcome\n")
    built.write("items/numbers/sums.yml", "kind: page\ntitle: Sums\nitems: [def-b]\n")
    built.replace("items/def-b.yml", "See [[ex-sum]]", "No link")
    (built.root / "items/ex-sum.yml").unlink()
    for _ in range(2):
        rebuilds_cleanly(built)
    assert built.read("site/old/index.html") == "<p>My own page</p>"
    assert [path for path in built.site() if "/ex-" in path] == [MINE[-1]]
    assert not (built.root / "site/items/ex-old").exists()


def test_a_file_put_in_the_place_of_one_that_is_no_longer_built_stays(built):
    for name in ("a.pdf", "b.pdf"):
        built.write(f"docs/{name}", "A draft")
    built.build()
    built.write("site/a.pdf", "The final version")
    for name in ("a.pdf", "b.pdf"):
        (built.root / "docs" / name).unlink()
    built.build()
    assert built.read("site/a.pdf") == "The final version"
    assert "site/b.pdf" not in built.site()


@pytest.mark.parametrize("path", ["docs/CNAME", "docs/CNAME/inner.txt"])
def test_a_build_never_writes_over_a_file_of_the_users(built, path):
    built.write(path, "another")
    result = built.run("build")
    assert (result.exit_code, "CNAME, which no build wrote" in result.output) == (2, True)
    assert built.site() == built.before
    assert not list(built.root.glob(".site*"))


def test_a_file_of_the_users_may_move_to_the_sources(built):
    built.write("docs/CNAME", "site/CNAME")
    rebuilds_cleanly(built)


def test_a_first_build_spares_a_site_made_by_hand(book):
    book.write("site/index.html", "Mine")
    assert book.run("build").exit_code == 2
    assert book.site() == {"site/index.html": b"Mine"}


@posix
@pytest.mark.parametrize("program", ["claimbook", "mkdocs"])
def test_a_full_disk_leaves_the_site(built, program):
    import resource

    result = subprocess.run(
        # Without `-B`, the limit would leave `.pyc` files cut short, which break later runs.
        [built.command[0], "-B", "-m", program, "build"],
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


@pytest.mark.parametrize("program", ["claimbook", "mkdocs"])
@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("docs/report.md", "# In the place of ours"),
        ("mkdocs.yml", "site_name: B\ntheme: readthedocs\nplugins: [claimbook]"),
        ("custom/claimbook/library.html", "{{ nothing }}"),
    ],
)
def test_a_failure_of_mkdocs_hides_no_error_of_the_library(configured, program, path, text):
    configured.replace("mkdocs.yml", "material", "{name: material, custom_dir: custom}")
    (configured.root / "custom").mkdir()
    configured.write(path, text)
    configured.replace("items/ex-sum.yml", "5/6", "4/6")
    result = configured.mkdocs("build", program=program)
    assert result.returncode == 1
    assert (result.stdout + result.stderr).count("error[claim-refuted]") == 1
    assert not configured.site()
