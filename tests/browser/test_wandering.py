"""The main job: a learner's text, typed once at Home, meets them in every lesson however they get there."""

import random
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from metrics_ui.course import HOME, LESSONS, PARTS
from metrics_ui.i18n import LANGUAGES, speaking, t
from tests.browser.visitor import settle

SEED = 1
CANDIDATE = "the cat the cat sat down"
REFERENCES = "the cat sat down on the mat\na cat sat down by the open door"

# By hand. c = 6 and r = 7. The first reference allows 5 of 6 words, 3 of 5 bigrams, 2 of 4 trigrams and 1 of 3 4-grams,
# so BLEU = exp(−1/6) × (1/12)^(1/4). Its LCS is "the cat sat down". Of the candidate's 15 skip-bigrams it shares 8:
# the six of that LCS, "the the" and "cat the". The chain rule starts with 1/2 for each word.
NUMBERS = {
    "home": ["5/6", "0.84648", "0.4548", "0.76923", "0.61538"],
    "clipping": ["5/6", "3/5"],
    "brevity-penalty": ["0.84648"],
    "bleu": ["0.4548"],
    "rouge-n": ["5/7", "5/6", "0.76923"],
    "rouge-l": ["4/7", "4/6", "0.61538"],
    "rouge-lsum": ["4/7", "4/6"],
    "rouge-s": ["8/21", "8/15"],
    "blind-spots": ["0.455"],
    "compare": ["0.4548"],
    "chain-rule": ["0.015625"],
}
WITH_THE_PAIR = {HOME, *PARTS["scoring"], *PARTS["further"], "compare", "check"} - {"ngrams", "bpe"}
WITH_ONE_SENTENCE = {"ngrams", "chain-rule", "rnn"}


class Learner:
    def __init__(self, page):
        self.page, self.lang, self.history, self.at = page, "en", [HOME], 0

    def field(self, key):
        return self.page.locator(f"[class*='-{key}-{self.lang}'] :is(textarea, input)")

    def looks(self):
        lesson = self.history[self.at]
        with speaking(self.lang):
            expect(self.page.locator("h1")).to_have_text(t(f"{lesson}.question"))
        expect(self.page.locator("[data-stale=true]")).to_have_count(0)
        settle(self.page)
        assert (urlsplit(self.page.url).path.strip("/") or HOME) == lesson
        if lesson in WITH_THE_PAIR:
            expect(self.field("candidate")).to_have_value(CANDIDATE)
            expect(self.field("references")).to_have_value(REFERENCES)
        if lesson in WITH_ONE_SENTENCE:
            expect(self.field("sentence")).to_have_value(CANDIDATE)
        result = self.page.get_by_test_id("stMain") if lesson == HOME else self.page.locator(".player").first
        for number in NUMBERS.get(lesson, []):
            expect(result).to_contain_text(number)

    def opens(self, lesson):
        if lesson != self.history[self.at]:
            path = re.compile("/$" if lesson == HOME else f"/{lesson}$")
            folded = self.page.locator("[data-testid=stNavSectionHeader][aria-expanded=false]")
            folded.evaluate_all("headings => headings.forEach((heading) => heading.click())")
            links = self.page.get_by_test_id("stSidebarNavLink")
            expect(links).to_have_count(len(LESSONS))
            addresses = links.evaluate_all("links => links.map((link) => link.href)")
            links.nth(next(at for at, address in enumerate(addresses) if path.search(address))).click()
            self.history, self.at = [*self.history[: self.at + 1], lesson], self.at + 1

    def goes_back(self):
        if self.at:
            self.at -= 1
            self.page.go_back()

    def goes_forward(self):
        if self.at + 1 < len(self.history):
            self.at += 1
            self.page.go_forward()

    def reloads(self):
        self.page.reload()

    def changes_language(self):
        self.lang = "ko" if self.lang == "en" else "en"
        self.page.get_by_role("radio", name=LANGUAGES[self.lang], exact=True).first.click()


def test_the_same_text_and_numbers_meet_a_learner_who_wanders(visit):
    learner, chance = Learner(visit(HOME)), random.Random(SEED)
    learner.field("candidate").fill(CANDIDATE)
    learner.field("references").fill(REFERENCES)
    learner.looks()
    detours = {
        (learner.goes_back,): 3,
        (learner.goes_back, learner.goes_forward): 2,
        (learner.goes_back, learner.reloads, learner.goes_forward): 1,
        (learner.reloads,): 1,
        (learner.changes_language,): 2,
    }
    for lesson in [*chance.sample(LESSONS, len(LESSONS)), "bleu"]:
        learner.opens(lesson)
        learner.looks()
        for move in chance.choices(list(detours), list(detours.values()))[0]:
            move()
            learner.looks()
