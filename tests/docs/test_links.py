"""Every relative link and anchor in the README, the docs and the cards leads somewhere."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PATTERNS = ("README.md", "docs/*.md", "data/README.md", "src/closeread/models/*/README.md")
PAGES = sorted(page for pattern in PATTERNS for page in ROOT.glob(pattern))


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub makes them: a repeated heading is numbered from 1."""
    tokens, seen = tokens_of(page), Counter()
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(child.content for child in tokens[number + 1].children)
            slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            yield f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1


def broken_links(page):
    children = (child for token in tokens_of(page) for child in token.children or ())
    for link in filter(None, (one.attrGet("href") or one.attrGet("src") for one in children)):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path) if parts.path else page
        if not parts.scheme and not (
            target.exists() and (not parts.fragment or parts.fragment in anchors_of(target))
        ):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_resolve(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `ask` command's keys\n\n```\n# comment\n```\n\n"
        "[a](#the-ask-commands-keys) [b](page.md#comment) [c](gone.md) ![d](gone.png)\n"
    )
    assert list(broken_links(page)) == ["page.md#comment", "gone.md", "gone.png"]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [one.name for one in ROOT.glob("docs/*.md") if f"(docs/{one.name})" not in readme] == []
