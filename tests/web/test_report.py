"""The report, in a real browser."""

import subprocess
import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from web.fakes import CASE, MARKUP, FakeChoice, FakeTemporal
from web.steps import row, texts

from closeread.chronology.results import Bounds, Conflict
from closeread.report import render_report

READ = FakeTemporal().read(CASE)


@pytest.fixture
def show(page, tmp_path):
    def open_report(result, title="Report"):
        path = tmp_path / "report.html"
        path.write_text(render_report(result, title=title), encoding="utf-8")
        page.goto(path.as_uri())

    return open_report


def with_bounds(*bounds):
    """The case's first entries, between other times."""
    entries = [
        replace(entry, begins=Bounds(*pair), lasts=False, dated_by="stated")
        for entry, pair in zip(READ.entries, bounds, strict=False)
    ]
    return replace(READ.timeline, entries=entries)


def box(page, words, mark="i"):
    return row(page, words).locator(f".bar {mark}").first.bounding_box()


def test_an_entry_shows_its_mentions_in_their_documents_and_why(page, show):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    show(READ.timeline)
    row(page, "condemned").click()
    expect(page.locator(".why")).to_contain_text("15 March 2024")
    expect(page.locator(".mentions .cite")).to_have_text(
        ["letter.txt, line 1", "report.txt, line 1"]
    )
    for number, quote in enumerate(next(one for one in READ.entries if one.disputed).mentions):
        page.locator(".quote").nth(number).click()
        assert page.text_content(".prose") == CASE[quote.source]
        assert "".join(page.locator("mark.found").all_text_contents()) == quote.text
    page.locator("mark", has_text="The roof").click()
    expect(row(page, "roof")).to_have_attribute("aria-expanded", "true")
    assert fetched == [page.url]


def test_a_citation_has_its_page(page, show):
    entry = READ.entries[0]
    entry = replace(entry, mentions=[replace(entry.mentions[0], page=3)])
    show(replace(READ.timeline, entries=[entry]))
    expect(page.locator(".row .cite")).to_have_text("letter.txt, p. 3, line 1")


def test_disputes_conflicts_and_unused_times_are_in_plain_sight(page, show):
    show(READ.timeline)
    expect(page.locator("header .chip")).to_have_text(
        ["1 disputed date", "1 time not used", "1 conflict"]
    )
    expect(row(page, "condemned").locator(".dispute")).to_contain_text("16 March 2024")
    page.get_by_role("button", name="1 time not used").click()
    page.locator(".check-list .hit").click()
    expect(page.locator("mark.unused.found")).to_have_text("1998")
    page.get_by_role("button", name="1 conflict").click()
    page.get_by_role("button", name="not a Monday").click()
    expect(row(page, "roof")).to_have_attribute("aria-expanded", "true")
    page.get_by_role("button", name="1 disputed date").click()
    assert texts(page) == ["The inspector condemned the north boiler"]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"Filter by words": "FAILED  pump"}, ["pump"]),
        ({"Filter by source": "report.txt"}, ["leaked", "condemned", "roof"]),
        ({"Filter by status": "negated"}, ["appealed"]),
        ({"From": "2024-03-15", "To": "2024-03-19"}, ["condemned", "roof"]),
        ({"To": "2019-05-01"}, ["installed"]),
    ],
)
def test_filters(page, show, filters, expected):
    show(READ.timeline)
    page.get_by_role("button", name="Filters").click()
    for label, value in filters.items():
        field = page.get_by_label(label, exact=True)
        (field.select_option if label.endswith(("source", "status")) else field.fill)(value)
    assert all(word in text for word, text in zip(expected, texts(page), strict=True))
    page.get_by_role("button", name="Clear the filters").click()
    assert len(texts(page)) == len(READ.entries)
    expect(page.get_by_label("Filter by words")).to_be_focused()


def test_the_axis_shows_minutes_among_years_in_proportion(page, show):
    show(READ.timeline)
    installed, pump, crew, fan, settled = (
        box(page, words)["x"] for words in ("installed", "pump", "crew", "fan", "settled")
    )
    assert installed < pump < crew - 20 < fan - 40 < settled - 40
    assert (crew - pump) / (fan - pump) == pytest.approx(30 / 70, abs=0.02)
    leak = box(page, "leaked", ".lasted")
    assert pump < leak["x"] < crew < leak["x"] + leak["width"] < fan
    expect(row(page, "appealed").locator(".maybe")).to_be_visible()
    page.locator(".caption", has_text="14 Mar 2024").click()
    assert len(texts(page)) == 5


def test_the_axis_compares_zones_and_reaches_before_the_common_era(page, show):
    times = ["2024-03-14T10:00:00+01:00", "2024-03-14T09:00:00+00:00", "2024-03-14T11:00:00+01:00"]
    show(with_bounds(*zip(times, times, strict=True)))
    assert box(page, "installed")["x"] == box(page, "pump")["x"] < box(page, "alarm")["x"]
    show(
        with_bounds(
            *((f"{year}-01-01T00:00:00", f"{year}-12-31T23:59:59") for year in ("-0043", "0014"))
        )
    )
    expect(page.locator(".caption")).to_contain_text("BC")
    assert box(page, "installed")["x"] < box(page, "pump")["x"]


def test_the_keyboard_reaches_each_entry_and_keeps_its_place(page, show):
    show(READ.timeline)
    page.locator(".caption").last.focus()
    for key in ["Tab", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("mark.found")).to_have_text(["The pump failed"])
    for key in ["Tab", "Escape"]:
        page.keyboard.press(key)
    expect(page.locator(".details, mark.found")).to_have_count(0)
    expect(row(page, "pump")).to_be_focused()


def test_a_click_finds_its_entry_among_two_thousand(page, show):
    lines = [f"Valve {number} opened." for number in range(2000)]
    text, entry = "\n".join(lines), READ.entries[1]
    entries = []
    for number, line in enumerate(lines):
        start = text.index(line)
        quote = replace(entry.mentions[0], text=line, start=start, end=start + len(line))
        entries.append(replace(entry, id=str(number), text=line, mentions=[quote]))
    show(replace(READ.timeline, entries=entries, times=[], texts={"log.txt": text}))
    page.locator(".row").nth(1900).click()
    expect(page.locator("mark.found")).to_have_text("Valve 1900 opened.")
    expect(page.locator("mark.found")).to_be_in_viewport()
    page.locator("mark").nth(20).click()
    expect(page.locator(".row[aria-expanded=true] .text")).to_have_text("Valve 20 opened.")
    expect(page.locator(".details")).to_be_in_viewport()


def test_markup_stays_text(page, show):
    text = f"{MARKUP} failed."
    conflict = Conflict(events=[], reason=MARKUP)
    timeline = replace(FakeTemporal().read(text).timeline, conflicts=[conflict], warnings=[MARKUP])
    show(timeline, title=f"</title>{MARKUP}")
    assert page.title() == page.text_content("h1") == f"</title>{MARKUP}"
    assert page.text_content(".prose") == text
    expect(page.locator(".check-list")).to_have_text(MARKUP)
    page.get_by_role("button", name="1 conflict").click()
    expect(page.locator(".check-list")).to_have_text(MARKUP)
    assert page.evaluate("window.broken") is None


def test_each_answer_shows_its_own_text(page, show):
    texts = ["The pump failed in 2020.", "It rained. The pump failed in 1999."]
    show([FakeTemporal().read(text).ask("When did the pump fail?") for text in texts])
    expect(page.locator(".verdict")).to_have_text(["2020", "1999"])
    expect(page.locator(".prose")).to_have_text(texts[0])
    page.locator(".hit").last.click()
    expect(page.locator(".prose")).to_have_text(texts[1])


def test_evidence_is_marked_in_its_own_document(page, show):
    documents = {"2": "Nothing here at all.", "1": "🔥 Dry. The pump failed."}
    show(FakeChoice().choose(documents, "The ___ in bay_2 broke.", ["fan", "pump"]))
    expect(page.locator("h3.question")).to_have_text("The pump in bay_2 broke.")
    expect(page.locator(".source-picker option")).to_have_text(["2", "1"])
    expect(page.locator(".prose mark")).to_have_text(["The pump failed."])
    expect(page.locator(".option")).to_have_text(["pump90%", "fan10%"])


@pytest.mark.parametrize(
    "result",
    [
        FakeTemporal().read(f"{MARKUP}\n\nThe fan failed in 2020.").timeline,
        FakeTemporal().read(f"{MARKUP}\n\nThe fan failed in 2020.").ask("When did the fan fail?"),
        FakeChoice().choose(f"{MARKUP}. The fan failed.", "What?", ["fan", "pump"]),
    ],
)
def test_results_draw_themselves_in_a_notebook(page, result):
    page.set_content(result._repr_html_())
    expect(page.locator("iframe")).to_have_attribute("sandbox", "allow-scripts")
    expect(page.frame_locator("iframe").locator(".prose mark", has_text="fan")).to_be_attached()


def test_a_title_from_an_undecodable_file_name_can_be_written():
    assert b"<title>caf&#56553;.txt" in render_report([], title="caf\udce9.txt").encode()


def test_the_report_and_the_server_module_import_without_the_extra():
    code = (
        "import sys, closeread.report, closeread.web.server;"
        "print({'fastapi', 'starlette', 'pydantic', 'uvicorn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
