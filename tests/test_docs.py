"""Check the links in the README and the manual, and the command that makes their screenshots."""

import os
import re
import subprocess
import sys

import pytest

from tests.browser.tablet import CHROMIUM
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
IMAGES = ROOT / "docs" / "images"


def prose(page):
    """Return the page's text without its code blocks."""
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def links(page):
    """Yield the file and the anchor of each relative link or image on the page."""
    for target in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield ((page.parent / path).resolve() if path else page), anchor


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def images_used():
    return {file.name for page in PAGES for file, _ in links(page) if file.parent == IMAGES}


def test_every_relative_link_resolves():
    broken = [
        f"{page.name} links to {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert {file for file, _ in links(PAGES[0])} >= set(PAGES[1:])


def test_every_stored_image_is_used():
    assert {file.name for file in IMAGES.glob("*.png")} == images_used()


@pytest.mark.slow
@pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("FLOORCALL_NEEDS_ALL")), reason="Chromium is missing."
)
def test_the_screenshot_command_makes_exactly_the_images_that_the_docs_use(tmp_path):
    command = [sys.executable, "-m", "tests.screenshots", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert {file.name for file in tmp_path.iterdir()} == images_used()
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 1_200_000
