"""The report, in a real browser."""

import subprocess
import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from web.fakes import MARKUP, STORY, FakeChoice, FakeTemporal

from closeread.chronology.results import Before, Conflict, StatedTime
from closeread.report import render_report

TIMELINE = FakeTemporal().timeline(STORY, "2024-03-14")


@pytest.fixture
def show(page, tmp_path):
    def open_report(result, title="Report"):
        path = tmp_path / "report.html"
        path.write_text(render_report(result, title=title), encoding="utf-8")
        page.goto(path.as_uri())

    return open_report


def links(page):
    return page.locator(".link").all_text_contents()


def test_each_ordering_shows_its_basis(page, show):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    show(TIMELINE)
    page.locator(".row").nth(1).click()
    assert links(page) == [
        "before · stated times · 95%",
        "",
        "during · read from text · 80%",
        "after · read from text · 70%",
        "",
        "after · inferred · 70%",
    ]
    expect(page.locator("mark[data-relation=selected]")).to_have_text(["sounded"])
    expect(page.locator(".legend > span")).to_have_text(
        ["1 before", "1 during", "2 after", "1 not ordered"]
    )
    expect(page.locator(".row .facts").last).to_contain_text("did not happen90%")
    rails = page.eval_on_selector_all(".row", "rows => rows.map(row => row.dataset.rail)")
    assert rails == ["known", "unknown", "unknown", "unknown", "unknown", "end"]
    assert fetched == [page.url]


def test_an_inferred_order_is_as_strong_as_its_best_chain(page, show):
    edges = [(0, 1, 0.9), (1, 3, 0.5), (0, 2, 0.6), (2, 3, 0.8)]
    before = [Before(earlier=a, later=b, score=score, basis="model") for a, b, score in edges]
    show(replace(TIMELINE, before=before, overlaps=[]))
    page.locator(".row").nth(3).click()
    assert links(page)[0] == "before · inferred · 60%"


def test_the_slider_hides_weak_events_and_orderings(page, show):
    show(TIMELINE)
    page.locator(".row").first.click()
    page.get_by_role("slider").fill("70")
    expect(page.locator(".summary")).to_have_text("5 events, 1 hidden")
    expect(page.locator("mark.weak")).to_have_text(["slipped"])
    expect(page.locator("mark[data-relation=after]")).to_have_text(["sounded", "arrived", "closed"])
    page.get_by_role("slider").fill("71")
    expect(page.locator("mark[data-relation=after]")).to_have_text(["sounded"])


def test_the_keyboard_reaches_events_in_both_panes(page, show):
    show(TIMELINE)
    page.get_by_role("slider").focus()
    for key in ["Tab", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".row[aria-pressed=true] b")).to_have_text(["sounded"])
    for key in ["Tab", "ArrowDown", "Space"]:
        page.keyboard.press(key)
    expect(page.locator("mark[aria-pressed=true]")).to_have_text(["leaked"])
    page.keyboard.press("Escape")
    expect(page.locator("[data-relation]")).to_have_count(0)


def test_a_click_finds_its_event_among_a_thousand(page, show):
    show(FakeTemporal().timeline("".join(f"Valve {number} opened.\n" for number in range(1000))))
    page.click(".row[data-id='900']")
    expect(page.locator("mark[data-id='900']")).to_be_in_viewport()
    expect(page.locator("mark[data-relation=before]")).to_have_count(900)
    page.click("mark[data-id='20']")
    expect(page.locator(".row[data-id='20']")).to_be_in_viewport()
    expect(page.locator(".row[data-relation=after]")).to_have_count(979)


def test_times_show_their_days_and_may_overlap_an_event(page, show):
    bounds = [
        ("2024-03-14T23:30:00-08:00", "2024-03-14T23:30:59-08:00"),
        ("2024-03-11", "2024-03-17"),
        ("2024-02-26", "2024-03-03"),
        ("2023-12-31", "2024-01-01"),
        (None, None),
        (None, "2024-03-03"),
    ]
    events = [
        replace(event, time=StatedTime("then", event.start - 4, event.start + 2, *pair, False))
        for event, pair in zip(TIMELINE.events, bounds, strict=True)
    ]
    show(replace(TIMELINE, events=events))
    assert page.locator(".when small").all_text_contents() == [
        "14 Mar 2024",
        "11–17 Mar 2024",
        "26 Feb–3 Mar 2024",
        "31 Dec 2023–1 Jan 2024",
        "",
        "by 3 Mar 2024",
    ]
    assert page.locator("mark[data-id='0']").all_text_contents() == ["fa", "iled"]
    assert page.text_content(".prose") == STORY


def test_markup_stays_text(page, show):
    text = f"{MARKUP} failed."
    conflict = Conflict(events=[0], reason=MARKUP)
    timeline = replace(FakeTemporal().timeline(text), conflicts=[conflict], warnings=[MARKUP])
    show(timeline, title=f"</title>{MARKUP}")
    assert page.title() == page.text_content("h1") == f"</title>{MARKUP}"
    assert page.text_content(".prose") == text
    expect(page.locator(".notice")).to_have_text([MARKUP, f"Conflict: {MARKUP}failed"])
    page.click(".notice .chip")
    expect(page.locator(".row[aria-pressed=true]")).to_have_count(1)
    assert page.evaluate("window.broken") is None


def test_each_answer_shows_its_own_text(page, show):
    reader = FakeTemporal()
    first = reader.ask_many(STORY, ["What came after it arrived?", "Who fixed it?"])
    show(first + reader.ask_many("It rained and dried.", ["And before it dried?"]))
    expect(page.locator(".prose mark.answer")).to_have_text(["slipped", "closed"])
    expect(page.locator(".card").nth(1)).to_contain_text("not a question about when")
    page.get_by_role("slider").fill("50")
    expect(page.locator(".card").first).to_contain_text("1 weak result hidden")
    page.locator(".question").last.click()
    expect(page.locator(".prose mark.answer")).to_have_text(["rained"])


def test_evidence_is_marked_in_its_own_document(page, show):
    documents = {"2": "Nothing here at all.", "1": "🔥 Dry. The pump failed."}
    show(FakeChoice().choose(documents, "The ___ in bay_2 broke.", ["fan", "pump"]))
    expect(page.locator("h3.question")).to_have_text("The pump in bay_2 broke.")
    expect(page.locator(".source")).to_have_text(["2", "1"])
    expect(page.locator(".prose mark")).to_have_text(["The pump failed."])
    expect(page.locator(".option")).to_have_text(["pumpchosen90%", "fan10%"])


@pytest.mark.parametrize(
    ("result", "marked"),
    [
        (FakeTemporal().timeline(f"{MARKUP} failed."), "failed"),
        (FakeTemporal().ask_many(f"{MARKUP} failed.", ["before it failed"])[0], "failed"),
        (FakeChoice().choose(f"{MARKUP}. A fan.", "What?", ["fan", "pump"]), "A fan."),
    ],
)
def test_results_draw_themselves_in_a_notebook(page, result, marked):
    page.set_content(result._repr_html_())
    expect(page.locator("iframe")).to_have_attribute("sandbox", "allow-scripts")
    expect(page.frame_locator("iframe").locator(".prose mark")).to_have_text([marked])


def test_a_title_from_an_undecodable_file_name_can_be_written():
    assert b"<title>caf&#56553;.txt" in render_report([], title="caf\udce9.txt").encode()


def test_the_report_and_the_server_module_import_without_the_extra():
    code = (
        "import sys, closeread.report, closeread.web.server;"
        "print({'fastapi', 'starlette', 'pydantic', 'uvicorn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
