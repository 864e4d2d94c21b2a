"""The manual's links lead somewhere, in the repository and as the archives hold it."""

import re
import subprocess
import sys

from platforms import ROOT


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(pages):
    links = [
        (page, *link)
        for page in pages
        for link in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    assert len(links) > 50
    broken = []
    for page, file, anchor in links:
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page.name}: {file}#{anchor}")
    return broken


def test_every_link_in_the_repository_leads_somewhere():
    assert not broken_links([ROOT / "README.md", *ROOT.glob("docs/*.md")])


def test_the_archives_manual_has_every_page_and_example_and_its_links_work(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/packaging/manual.py", tmp_path], check=True)
    assert not broken_links(list(tmp_path.glob("*.md")))
    for name in ("missions.md", "report.png", "examples/train_bot.py", "examples/take_cover.sp"):
        assert (tmp_path / name).is_file()
    assert "[train_bot.py](examples/train_bot.py)" in (tmp_path / "training.md").read_text()
