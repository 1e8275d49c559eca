"""What a user does on the page."""

from playwright.sync_api import expect
from web.fakes import CASE


def settle(page):
    """Wait until the page has done all that it was asked to."""
    expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=600_000)


def upload(page, documents, to="#file"):
    files = [
        {
            "name": name,
            "mimeType": "text/plain",
            "buffer": text if isinstance(text, bytes) else text.encode(),
        }
        for name, text in documents.items()
    ]
    page.set_input_files(to, files)
    settle(page)


def open_case(page, url, documents=CASE):
    page.goto(url)
    upload(page, documents)


def paste(page, url, text):
    page.goto(url)
    page.fill("#text", text)
    press(page, "Build chronology")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def row(page, words):
    return page.locator(".row:visible").filter(has=page.locator(".text", has_text=words))


def select(page, words):
    if row(page, words).get_attribute("aria-expanded") != "true" or page.is_visible("#picking"):
        row(page, words).click()
    settle(page)


def texts(page):
    return page.locator(".entry:visible:not(.outside) .text").all_text_contents()


def order(page, *words):
    listed = texts(page)
    return sorted(words, key=lambda word: [word in text for text in listed].index(True))


def set_date(page, words, date):
    select(page, words)
    press(page, "Set date")
    page.keyboard.type(date)
    page.keyboard.press("Enter")
    settle(page)


def ask(page, question):
    page.fill("#question", question)
    page.press("#question", "Enter")
    settle(page)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name=name).click()
    return download.value.path().read_bytes()


def export(page, name):
    press(page, "Export")
    return downloaded(page, name)


def save_corrections(page):
    page.click("#show-corrections")
    content = downloaded(page, "Save to a file")
    press(page, "Close")
    return content
