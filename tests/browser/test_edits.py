"""An edit runs only the page's own script. Nobody should be able to tell."""

import re

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from metrics_ui.course import EXPLORED
from tests.browser.visitor import frames_of, settle, type_into
from tests.browser.wire import run_apart, visiting

TEXTS = ("king", "the cat sat", "the cat sat down", "", "고양이가 앉았다 <b>")


def drawn(visitor):
    """By place, what the last run drew of the page's own script, but for the stored edits, which bear the time."""
    deltas = {tuple(place): message.delta for place, message in visitor.last_run if message.delta.fragment_id}
    for delta in deltas.values():  # This visitor does not repeat its fields, so a whole run sets them again.
        if kind := delta.new_element.WhichOneof("type"):
            delta.new_element.ClearField("has_one_shot_effect")
            if kind == "download_button":
                delta.new_element.download_button.ClearField("deferred_file_id")
            if getattr(widget := getattr(delta.new_element, kind), "set_value", False):
                for name in {"set_value", "value", "raw_value", "raw_values"} & set(widget.DESCRIPTOR.fields_by_name):
                    widget.ClearField(name)
    return {place: delta for place, delta in deltas.items() if not delta.new_element.text.body.startswith("[[")}


@pytest.mark.parametrize("lesson", EXPLORED)
def test_an_edit_draws_what_a_whole_run_would(address, lesson):
    async def compare():
        async with visiting(address, lesson, lang="ko") as visitor:
            ran_alone = []
            for text in TEXTS if visitor.fields else ():
                await visitor.rerun(text)
                ran_alone.append(visitor.ran_alone)
                alone, link = drawn(visitor), visitor.query
                await visitor.rerun()
                assert not visitor.ran_alone and not visitor.errors
                assert alone and (drawn(visitor), visitor.query) == (alone, link)
            # An attempt at the challenge always runs whole.
            assert any(ran_alone) or all("/attempt/" in field for field in visitor.fields)

    run_apart(compare())


def test_typing_leaves_the_frame_alone_until_it_follows_the_page(visit):
    page = visit("clipping", candidate="a", references="a b c")
    received, answer = frames_of(page), page.locator(".answer")
    page.reload()
    candidate = settle(page).get_by_role("textbox", name="Candidate").first
    received.clear()
    candidate.fill("a x")
    page.wait_for_url(re.compile(r"candidate=a\+x"))
    expect(answer).to_contain_text("1/2")
    kinds = {ForwardMsg.FromString(frame).WhichOneof("type") for frame in received}
    assert "delta" in kinds and "navigation" not in kinds

    page.get_by_text("In Python", exact=True).click()
    expect(page.get_by_test_id("stCode")).to_contain_text("'a x'")
    candidate.fill("a x b")
    expect(page.get_by_test_id("stCode")).to_contain_text("'a x b'")
    page.get_by_text("In Python", exact=True).click()
    page.locator(".st-key-challenge input").fill("my try")
    page.wait_for_url(re.compile("attempt=my"))
    candidate.fill("a x b y")
    page.wait_for_url(re.compile(r"candidate=a\+x\+b\+y.*attempt=my"))
    page.get_by_role("radio", name="Two candidates").click()
    expect(page.locator(".st-key-challenge input")).to_be_empty()


def test_a_notice_about_the_link_goes_with_the_first_edit(visit):
    page = visit("clipping", z="not-packed")
    expect(page.get_by_test_id("stAlertContentError")).to_be_visible()
    type_into(page, "Candidate", "the cat")
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)


def test_an_edit_ends_a_heavy_job(visit):
    page = visit("translation")
    received = frames_of(page)
    page.goto(f"{page.url.partition('?')[0]}?retrained=true&epochs=40", wait_until="commit")
    expect(page.get_by_test_id("stProgress")).to_be_visible()
    received.clear()
    type_into(page, re.compile(".+"), "the cat")
    for _ in range(600):
        messages = [ForwardMsg.FromString(frame) for frame in received]
        if any(message.HasField("new_session") for message in messages):
            break
        page.wait_for_timeout(50)
    kinds = [message.WhichOneof("type") for message in messages]
    assert "script_finished" not in kinds[: kinds.index("new_session")]


def test_a_chart_stays_beside_the_explanation_if_it_has_room(visit):
    page = visit("clipping")
    words, chart = page.locator(".st-key-explanation .prose"), page.locator(".st-key-beside")
    expect(words).to_be_visible()
    words.evaluate("(words) => words.scrollIntoView({ block: 'end' })")
    expect(chart).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 800, "height": 768})
    page.wait_for_function(
        """([words, chart]) => chart.getBoundingClientRect().top >= words.getBoundingClientRect().bottom""",
        arg=[words.element_handle(), chart.element_handle()],
    )
