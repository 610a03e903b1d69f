import pytest

from metrics_core.support.messages import InputError
from metrics_ui.study.progress import Progress
from tests.support import ROOT


def test_a_file_of_version_1_opens_whole_and_is_saved_again():
    progress, again = Progress({"lecture": "bleu?"}), Progress({})
    progress.restore("p.json", (ROOT / "tests/core/stored/progress-v1.json").read_text().encode("utf-16"))
    again.restore("p.json", progress.to_file())
    assert [again.is_done(lesson) for lesson in ("ngrams", "clipping", "bleu")] == [True, True, False]
    assert (again.resume_at, again.record("precision")) == ("brevity-penalty", (1, 2))
    assert again.recurring_mistakes() == [("no_clipping", "precision", 2)]
    progress.clear()
    assert progress.store == {"lecture": "bleu?"}


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"\xff", b'{"format": "metrics-lab-assignment", "version": 1}', b"[" * 9999]
)
def test_another_file_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"notes\.txt is not a progress file"):
        Progress({}).restore("notes.txt", data)


def test_a_mistake_recurs_across_exercises_and_is_put_to_rest():
    progress = Progress({})
    for _ in range(3):
        progress.note_exercise("bleu", "a", "tried", ["no_exp"])
    assert progress.recurring_mistakes() == []
    progress.note_exercise("bleu", "b", "tried", ["no_exp"])
    progress.note_exercise("bleu", "c", "solved")
    assert progress.recurring_mistakes() == [("no_exp", "bleu", 2)]
    progress.note_exercise("bleu", "d", "solved")
    assert (progress.recurring_mistakes(), progress.record("bleu")) == ([], (2, 4))


def test_an_answer_that_several_causes_fit_is_put_down_to_the_learners_habit():
    progress, both = Progress({}), ["distinct_ngrams_only", "no_clipping"]
    assert progress.likeliest(both) == ["distinct_ngrams_only"]
    progress.note_exercise("precision", "a", "tried", ["no_clipping", "miscounted_by_one"])
    progress.note_exercise("precision", "b", "tried", progress.likeliest(both))
    assert progress.recurring_mistakes() == [("no_clipping", "precision", 2)]
    assert progress.likeliest(["distinct_ngrams_only", "miscounted_by_one"]) == ["distinct_ngrams_only"]
