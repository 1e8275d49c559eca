"""Photograph the page and the report with the shipped models: python benchmarks/screenshots.py DIR

Writes the README's picture to docs/images/page.png, and wide and narrow, light and dark pictures
to DIR. Needs Playwright, and chromium on PATH.
"""

import argparse
import shutil
from pathlib import Path

from local_server import HOST, Loader, local_server
from playwright.sync_api import Page, sync_playwright

from closeread.samples import COLD_STORE

README_PICTURE = Path(__file__).parents[1] / "docs" / "images" / "page.png"
MOST_BYTES = 250_000
LOOKS = {
    "wide-light": {"viewport": {"width": 1360, "height": 898}, "color_scheme": "light"},
    "wide-dark": {"viewport": {"width": 1360, "height": 898}, "color_scheme": "dark"},
    "narrow-light": {"viewport": {"width": 390, "height": 844}, "color_scheme": "light"},
}
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
FLAGS += ["--disable-lcd-text"]  # coloured fringes look wrong when scaled, and compress badly


def settle(page: Page) -> None:
    page.wait_for_selector("main[aria-busy=false]")
    if page.is_visible("#error"):
        raise SystemExit(page.inner_text("#error"))


def turn_to(page: Page, pane: str) -> None:
    """On a narrow screen the panes take turns."""
    if page.is_visible(".turns"):
        page.locator(".turns").get_by_text(pane).click()


def tour(page: Page, url: str, folder: Path, look: str) -> None:
    def shoot(name: str) -> None:
        page.mouse.move(0, 0)
        page.screenshot(path=folder / f"{name}-{look}.png", animations="disabled", caret="hide")

    page.goto(url)
    shoot("page-start")
    page.get_by_role("button", name=COLD_STORE.title).click()
    settle(page)
    turn_to(page, "Questions")
    for question in COLD_STORE.questions[::2]:
        page.fill("#question", question)
        page.press("#question", "Enter")
        settle(page)
    shoot("page-answers")
    turn_to(page, "Chronology")
    page.locator(".row", has_text="condemned").first.click()
    page.wait_for_timeout(300)  # The list scrolls over the next frames.
    page.eval_on_selector(".details", "node => node.scrollIntoView({block: 'end'})")
    shoot("page-timeline")
    page.click("#show-export")
    shoot("page-export")
    with page.expect_download() as download:
        page.get_by_role("button", name="HTML").click()
    download.value.save_as(folder / "report.html")
    page.goto((folder / "report.html").resolve().as_uri())
    shoot("report")


def photograph(load_temporal: Loader, load_choice: Loader, folder: Path, picture: Path) -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise SystemExit("chromium is not on PATH")
    folder.mkdir(parents=True, exist_ok=True)
    with local_server(load_temporal, load_choice) as (port, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for look, settings in LOOKS.items():
            page = browser.new_page(**settings)
            page.set_default_timeout(600_000)  # the first request may download a model
            tour(page, f"http://{HOST}:{port}", folder, look)
            page.close()
    best = folder / "page-timeline-wide-light.png"
    if best.stat().st_size > MOST_BYTES:
        raise SystemExit(f"{best} is over {MOST_BYTES:,} bytes, too large for the README")
    picture.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(best, picture)


def main() -> None:
    from closeread import ChoiceReader, TemporalReader

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    photograph(TemporalReader.load, ChoiceReader.load, parser.parse_args().folder, README_PICTURE)


if __name__ == "__main__":
    main()
