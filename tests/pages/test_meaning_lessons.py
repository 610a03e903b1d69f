from metrics_core.downloads import hub
from tests.pages.driver import alerts, captions, visit


def test_meteor_tells_each_stage_and_the_penalty():
    said = captions(visit("meteor"))
    # 6 pairs in 3 chunks, c = 6 and r = 7: F = 20/23, and the penalty is 1/16.
    for part in ("watched ~ watch (watch)", "kids ~ children", "3 chunks from 6 pairs", "0.0625", "0.81522"):
        assert part in said


def test_bertscore_works_out_one_cosine_and_downloads_nothing_unasked(monkeypatch):
    monkeypatch.setattr(hub, "local_copy", lambda *_: None)
    app = visit("bertscore", encoder="distilbert/distilbert-base-uncased")
    assert "“film” is (4, 3) and “movie” is (3, 4), so their cosine is 0.96" in captions(app)
    assert "toy vectors stand in" in " ".join(caption.value for caption in app.caption)
    assert "needs its encoder" in alerts(visit("compare", metric="bertscore"))


def test_blind_spots_lifts_a_paraphrase_off_zero():
    texts = {"candidate": "great movie", "references": "good film", "synonyms": "good, great; film, movie"}
    said = captions(visit("blind-spots", remedy="true", **texts))
    assert "runs of a few words, and gives 0." in said
    assert "listed synonyms, and gives 0.938" in said
    assert "vectors are, and gives 0.96" in said
    assert "half a remedy" not in said  # Of someone's own text, we cannot know which is the bad one.


def test_blind_spots_says_that_the_remedies_are_still_fooled():
    assert "still wins under METEOR, BERTScore" in captions(visit("blind-spots", remedy="true"))
