import os
import shutil

import pytest
from web.fakes import fake_app, running

BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def server():
    with running(fake_app()) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script error, a blocked resource or injected markup."""
    tab = browser.new_page(viewport={"width": 1280, "height": 800})
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield tab
    assert tab.locator("img").count() == 0
    tab.close()
    assert faults == []
