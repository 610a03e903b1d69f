"""The picture, the formula and the code move together."""

import math

from playwright.sync_api import expect

from metrics_core.tools.homework.answers import read_answer
from metrics_ui.browser_code import joined
from metrics_ui.formats import number
from metrics_ui.scenes.kit.guesses import accepted

PAIR = {"candidate": "the the the cat", "references": "the cat the\na cat"}


def test_the_formula_and_the_code_follow_the_step_and_the_fold_is_remembered(visit):
    page = visit("clipping", **PAIR, step="clip:the")
    formula, code = (page.get_by_role("region", name=name) for name in ("Formula", "Code"))
    expect(formula.locator(".slot.lit:visible")).to_have_text("2")
    expect(code.locator("[aria-current]")).to_contain_text("np.minimum(count, max_ref_count)")
    expect(page.locator(".panel:not(.gone) .wire[d]:not(.pending)")).to_have_count(2)
    formula.locator("[data-term=count]:visible").first.hover()
    expect(page.locator(".stage .pointed")).to_have_text(["the", "the", "the", "3"])
    page.keyboard.press("ArrowRight")
    expect(formula.locator(".slot.lit:visible")).to_have_text("1")
    code.get_by_role("button").click()
    page.reload()
    expect(code.get_by_role("button")).to_have_attribute("aria-expanded", "false")
    expect(code.locator(".listings")).to_be_hidden()


def test_predict_shows_the_counts_and_not_the_share_that_it_asks_for(visit):
    page = visit("language-model", corpus="we bake\nwe sell\nthey bake")
    page.get_by_role("button", name="Markov window").click()
    for _ in range(3):
        page.get_by_role("button", name="Previous step").click()
    page.locator(".predict").click()
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".caption")).to_have_text("From the counts, what is P(we | <s>)?")
    expect(page.locator(".share.focus")).to_have_text("we 2", use_inner_text=True)
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".share.focus")).to_have_text("we 2/3", use_inner_text=True)


def test_on_a_phone_the_step_comes_into_view_with_its_formula(visit):
    page = visit("rouge-l", {"viewport": {"width": 390, "height": 800}}, candidate="a b " * 7, references="b a " * 7)
    page.get_by_role("button", name="Backtrace").click()
    for part in (".stage td.focus", ".caption", ".formula:visible"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


def test_on_a_phone_the_vectors_that_move_are_in_view_with_their_numbers(visit):
    page = visit("word2vec", {"viewport": {"width": 390, "height": 800}})
    page.get_by_role("button", name="One update").click()
    expect(page.get_by_role("img", name="The word2vec network")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="20 updates").click()
    for part in (".plane:visible", "table:visible"):
        expect(page.locator(".stage").first.locator(part)).to_be_in_viewport(ratio=0.9)


def test_the_columns_of_a_table_keep_still_as_it_fills(visit):
    page = visit("chrf")
    expect(page.locator(".counter")).to_have_text("1 / 8")
    places_at_four_steps = """player => [1, 2, 3, 4].map(() => {
        player.querySelector(".next").click();
        return [...player.querySelectorAll("tbody tr:first-child td")].map((cell) => cell.offsetLeft);
    })"""
    first, *later = page.locator(".player").evaluate(places_at_four_steps)
    assert len(first) == 4 and later == [first] * 3


def test_a_question_gives_the_reason_for_a_choice_and_keeps_it_through_an_edit(visit):
    page = visit("clipping")
    page.get_by_role("radio", name="it can only stay or rise").check()
    page.get_by_role("textbox", name="Your attempt").fill("tree a up cat the")
    expect(page.get_by_text("You did it.")).to_be_visible()
    expect(page.locator(".reason:visible")).to_contain_text("Right. A maximum over more references")


def test_a_guess_is_judged_as_an_answer_is(browser):
    guesses = {
        5 / 7: {
            "5/7 10/14 ５/７ 0,71 .714 71.4% 71% 0.7142857 7분의5 5/7=0.714": True,
            "0.7 0.72 0.710 7/10 71": False,
        },
        2.4e-6: {"2.4e-6 2.4×10⁻⁶ 2.4x10^-6 2,4*10^(-6) 0.0000024": True, "2.4e-5 0 2.5e-6": False},
        -3.50656: {"-3.5 −3.51 -3.5066": True, "3.5 -4": False},
        0.504: {"0.50": True, "0.5 1/2": False},
        math.exp(-0.2): {
            "exp(-0.2) e^(-1/5) exp(1-6/5) e**-0.2 BP=exp(1−6/5)≈0.82 exp(-0.2)_(0.819) 1/√(e^0.4) exp{-1/5}": True,
            "exp(0.2) e^-1/5 1-0.2 -e^-0.2": False,
            "exp(-0.2 exp(-0.2)=0.5 exp() 0.8+ 1/0 9^9^9 half constructor(1)": None,
        },
        0.15**0.5: {"(3/5×1/4)^(1/2) √((3/5)(1/4)) sqrt(0.6_x_0.25) exp(0.5_ln_0.15) 0.775·0.5 ⁴√0.0225 0.15^½": True},
        7 / 12: {
            "7/12_(0.583) 0.583(7/12) (3+4)/12 58.3_%_or_7/12 약_0.58": True,
            "3+4/12": False,
            "7/12_(0.75)": None,
        },
        8: {"8 2³ 2(1+3) 2^3 8개 4÷½ 12-2^2": True, "-2^3 2^2^3 8.1": False, "8_9": None},
        -math.inf: {"-inf −∞": True, "∞ 0": False},
    }
    page = browser.new_page()
    page.add_script_tag(content=joined("player/numerals.js") + "window.judge = isRightGuess;", type="module")
    page.wait_for_function("!!window.judge")
    judge = "([guess, question]) => judge(guess, question)"
    for value, groups in guesses.items():
        question = accepted(number(value))
        for word, is_right in ((word, verdict) for group, verdict in groups.items() for word in group.split()):
            guess = word.replace("_", " ")
            assert page.evaluate(judge, [guess, question]) is is_right, guess
            assert ((answer := read_answer(guess)) and answer.stands_for(value)) is is_right, guess
    assert page.evaluate(judge, ["0/0", {"written": "0/0", "value": "0.0"}]) is True
    assert page.evaluate(judge, ["0/0", {"written": "0/6", "value": "0.0"}]) is False
    page.close()


def test_a_small_laptop_shows_every_column_of_the_presets(visit):
    table = visit("compare", {"viewport": {"width": 1200, "height": 768}}).locator(".presets .scroll")
    expect(table.get_by_role("cell", name="13a-unstripped")).to_be_visible()
    assert table.evaluate("(box) => box.scrollWidth <= box.clientWidth + 1")
