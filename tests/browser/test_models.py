import re

from playwright.sync_api import expect

from tests.browser.visitor import settle


def test_vectors_trained_on_an_upload_follow_the_learner_and_typed_ones_follow_the_link(visit):
    page = visit("word2vec", source="upload", dimensions=5)
    korean = "고양이 생선 먹다\r\n강아지 고기 먹다\r\n".encode("cp949")
    page.locator("input[type=file]").set_input_files({"name": "mine.txt", "mimeType": "text/plain", "buffer": korean})
    page.get_by_role("link", name="Try analogies").click()
    expect(page.get_by_text("a point in 5 dimensions").first).to_be_visible()
    settle(page).reload()
    expect(settle(page).get_by_text("A link cannot hold a file")).to_be_visible()

    page = visit("word2vec", corpus="red fish swim fast\nblue birds fly slow", dimensions=7)
    page.get_by_role("link", name="Try analogies").click()
    page.wait_for_url(re.compile("analogies.*corpus="))
    elsewhere = visit("home")
    elsewhere.goto(page.url)
    expect(elsewhere.get_by_text("a point in 7 dimensions").first).to_be_visible()


def build_sentence(page, *glossed):
    page.get_by_role("button", name="Vocabulary").click()
    page.get_by_role("button", name="Empty the sentence").click()
    sentence, words = page.get_by_role("textbox", name="Korean sentence"), []
    expect(sentence).to_have_value("")
    for word, gloss in glossed:
        page.get_by_text(f"{word} {gloss}", exact=True).click()
        words.append(word)
        expect(sentence).to_have_value(" ".join(words))


def test_a_korean_sentence_can_be_built_from_the_translators_vocabulary(visit):
    page = visit("translation")
    build_sentence(page, ("개가", "dog"), ("빵을", "bread"), ("산다", "buys"))
    page.reload()
    expect(page.locator(".player").first).to_contain_text("the dog buys bread")


def test_attention_goes_from_typed_numbers_to_the_translator_and_back(visit):
    page = visit("attention")
    player = page.locator(".player").first
    page.get_by_role("textbox", name="Query").fill("0 0")
    expect(player).to_contain_text("(0.3333, 0.3333, 0.3333)")
    page.wait_for_url(re.compile("queries=0"))
    page.get_by_text("A short one").click()
    expect(player).to_contain_text("lent")
    build_sentence(page, ("농부가", "farmer"), ("공을", "ball"), ("팔았다", "sold"))
    page.reload()
    settle(page)
    player.get_by_role("button", name="By length").click()
    player.get_by_role("button", name="Previous step").click()
    # One line stays for each of the three words, and each has been laid.
    expect(player.locator(".panel:not(.gone) .wire[d]:not(.gone, .pending)")).to_have_count(3)
    expect(player.locator(".heat-map tbody th")).to_have_text(["the", "farmer", "sold", "a", "ball", "</s>"])
