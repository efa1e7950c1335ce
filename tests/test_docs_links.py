"""What the docs point to exists."""

import re
from pathlib import Path

import pytest

import advisor
import simulator

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@EACH_PAGE
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@EACH_PAGE
def test_the_code_and_benchmarks_that_are_named_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(r"`((?:advisor|simulator|data)/[\w/.]+)`", text)
    paths += [f"benchmarks/{name}.py" for name in re.findall(r"make bench-([a-z_]+)", text)]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_reference_has_every_exported_name():
    words = set(re.findall(r"\w+", (ROOT / "docs/library.md").read_text("utf-8")))
    assert {*advisor.__all__, *simulator.__all__} <= words


def test_make_bench_runs_every_benchmark():
    helpers = {"peer", "measuring", "oversize_files", "bm25_baseline"}
    listed = set(re.findall(r"\w+", (ROOT / "Makefile").read_text("utf-8")))
    assert {path.stem for path in ROOT.glob("benchmarks/*.py")} - helpers <= listed
