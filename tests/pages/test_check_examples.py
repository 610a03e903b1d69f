"""What Check starts from, in Korean."""

import re

import pytest

from metrics_ui.homework.wording import starting_questions
from tests.pages.driver import alerts, field, form, visit


@pytest.mark.parametrize("topic", [name for name, own in starting_questions("ko").items() if own[1]])
def test_a_topic_starts_from_a_question_without_english_words(topic):
    app = visit("check", topic=topic, lang="ko")
    assert form(app)
    assert not alerts(app)
    assert not re.search("[a-z]{3}", field(app, f"{topic}.first").value + field(app, f"{topic}.second").value)
