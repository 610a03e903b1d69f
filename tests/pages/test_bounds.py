"""Work is counted before it is done. These tests ask what the count leads to, and time nothing."""

import io
import json
import threading
import zipfile
from contextlib import contextmanager

import pytest

import metrics_core as mc
from metrics_core.tools.files.aligned import align
from metrics_core.tools.files.tables import read_table
from metrics_core.tools.files.text import File
from metrics_core.tools.homework import assignments
from metrics_ui import costs
from metrics_ui.homework import outline, papers
from metrics_ui.web.sections import question_form
from metrics_ui.web.shell import jobs, memory
from metrics_ui.web.shell.undocumented import sessions
from tests.pages.driver import alerts, field, form, go_to, run, visit


def words(count, start=0):
    return " ".join(f"w{(start + 7 * at) % 50}" for at in range(count))


def uploading(app, *files):
    box, typed = app.file_uploader[0], [(name, data, "text/csv") for name, data in files]
    return run(box.set_value(typed if box.proto.multiple_files else typed[0]))


@pytest.fixture
def busy(monkeypatch):
    """With a full queue, heavy work is told so before it starts, and light work goes on."""
    monkeypatch.setattr(jobs, "MAX_WAITING", -1)


@pytest.mark.parametrize(
    ("lesson", "candidate", "references", "more"),
    [
        ("rouge-s", words(2_000), [words(2_000)] * 4, {}),
        ("rouge-w", words(10_000), [words(10_000)], {}),
        ("rouge-lsum", "a! " * 3_333, ["a! " * 3_333], {}),
        ("rouge-lsum", "a! " * 3_333, ["a! " * 3_333], {"preset": "rouge-score"}),
        ("ter", words(900), [words(900, 1)], {}),
        ("meteor", words(40), [words(40, 1)] * 10, {}),
        ("blind-spots", words(2_000), [words(2_000)] * 2, {}),
        ("compare", "a! " * 3_333, ["a! " * 3_333], {"metric": "rougeLsum"}),
        ("compare", words(2_500), [words(2_500, 1)], {"metric": "rougeL", "number": "0.1234"}),
        ("check", " ".join(map(str, range(250))), [words(9)], {"max_order": "9", "a.bleu": "0.5"}),
        ("check", words(200), [words(200, 1)] * 10, {"topic": "meteor"}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_long_texts_queue_and_the_example_does_not(busy, lesson, candidate, references, more):
    assert "busy" not in alerts(visit(lesson))
    assert "busy" in alerts(visit(lesson, candidate=candidate, references="\n".join(references), **more))


@pytest.mark.parametrize(("lang", "remedy"), [("en", "Clear the number"), ("ko", "찾을 값을 지우거나")])
def test_a_search_that_is_too_long_is_refused_and_the_scores_stay(monkeypatch, lang, remedy):
    monkeypatch.setattr(jobs, "MOST_SECONDS", 0.5)
    app = visit("compare", metric="rougeL", candidate=words(2_500), references=words(2_500), number="0.1", lang=lang)
    assert remedy in alerts(app) and [metric.value for metric in app.metric] == ["1", "1"]


def test_the_largest_test_sets_that_people_bring_are_within_the_limits():
    """Twelve systems on 70,000 sentences; and the 11,490 summaries of CNN/DailyMail under every ROUGE."""
    for systems, lines, length, metrics in [(12, 70_000, 25, "rougeL"), (3, 11_490, 60, "rougeLsum rougeW rougeS")]:
        column = [words(length)] * lines
        texts = align({str(name): column for name in range(systems)}, {"reference": column})
        cost = costs.of_corpus(texts, [(["bleu"], {}), (["chrf"], {}), (metrics.split(), {}), (["ter"], {})])
        assert cost.seconds < jobs.MOST_SECONDS and cost.memory < memory.MOST_HELD


def test_a_corpus_of_very_short_sentences_is_counted_by_its_pairs_of_them():
    def seconds(line):
        return costs.of_corpus(
            align({"system": [line] * 500}, {"reference": [line] * 500}), [(["rougeLsum"], {})]
        ).seconds

    assert seconds("a, " * 3_333) < jobs.MOST_SECONDS < seconds("a! " * 3_333)


@pytest.mark.parametrize("lesson", ["compare", "rouge-lsum"])
def test_a_notice_that_scores_the_texts_again_does_so_in_the_job(monkeypatch, lesson):
    run_job, left_over = jobs.run, []

    def watched(*arguments):
        made = run_job(*arguments)
        for result in made.values() if isinstance(made, dict) else [made]:
            if hasattr(type(result), "notices"):
                left_over.append("notices" not in vars(result))
        return made

    monkeypatch.setattr(jobs, "run", watched)
    visit(lesson, metric="rougeLsum", preset="rouge-score", candidate="A b. C d.", references="C d. A b.")
    assert left_over and not any(left_over)


def test_a_long_paste_as_a_class_list_queues(busy):
    app = visit("assignments")
    assert "busy" not in alerts(run(field(app, "students").set_value("007 Ann Lee")))
    assert "busy" in alerts(run(field(app, "students").set_value("007 Ann Lee\n" * 50_000)))


def test_a_small_file_of_long_lines_is_refused_before_it_is_scored():
    table = "hyp,ref\n" + f"{words(1_000)},{words(1_000, 1)}\n" * 500
    app = uploading(visit("corpus", source="upload", more="ter"), ("long.csv", table.encode()))
    assert "Choose fewer metrics" in alerts(app)


def test_an_archive_is_counted_by_what_it_unpacks_to():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", b"a" * 5_000_000)
    cost = costs.of_reading([File("a.zip", packed.getvalue())])
    assert len(packed.getvalue()) < 10_000 and jobs.is_heavy(cost) and cost.memory > 5_000_000


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("wide.csv", b"hyp,ref" + b",x" * 1_990 + b"\n" + b"a\n" * 11_000),
        ("returns.csv", b"hyp,ref\r" + b"a\r" * 1_100_000),
        ("sparse.jsonl", b"".join(b'{"k%d":"a"}\n' % (at % 1_990) for at in range(11_000))),
        ("empty.json", b"[" + b"{}," * 6_000_000 + b"{}]"),
    ],
    ids=["wide", "returns", "sparse", "empty"],
)
def test_a_table_is_refused_before_its_cells_are_made(name, data):
    with pytest.raises(mc.InputError, match="20,000,000 cells"):
        read_table(File(name, data), lambda cell: cell in ("hyp", "ref"))


def test_blind_spots_leaves_out_only_the_metric_that_the_texts_are_too_long_for():
    app = visit("blind-spots", candidate=words(2_100), references=words(2_100))
    assert not app.error and "too long for ROUGE-S." in alerts(app) and "max_skip" not in alerts(app)
    assert "have 4,200 tokens" in alerts(app)
    assert [metric.label for metric in app.metric] == ["BLEU", "ROUGE-1", "ROUGE-2", "ROUGE-L", "chrF"]


def test_a_long_clipping_table_has_its_sums_and_the_rows_that_were_answered():
    text = " ".join(f"n{at}" for at in range(220))
    sent = form(visit("check", candidate=text, references=text, **{"a.clip:n7": "1", "a.matches1": "220"}))
    assert 'name="clip:n7"' in sent["html"] and 'name="matches1"' in sent["html"]
    assert sent["html"].count("<input") < 50
    assert {name: verdict[1] for name, verdict in sent["verdicts"].items()} == {"clip:n7": "right", "matches1": "right"}


def test_an_oversized_assignment_is_refused_before_any_question_is_worked(monkeypatch):
    record = {"topic": "bleu", "candidate": "a", "references": ["a"]}
    stored = {"format": assignments.FORMAT, "version": 1, "title": "", "questions": [{"variants": [record]}]}
    students = list(map(str, range(5_001)))
    with monkeypatch.context() as patched:
        patched.setattr(assignments, "read_question", None)
        patched.setattr(question_form, "read_question", None)
        with pytest.raises(mc.InputError, match="5,000 students"):
            assignments.read_assignment(File("a.json", json.dumps(stored | {"students": students}).encode()))
        with pytest.raises(mc.InputError, match="50 questions"):
            question_form.stored_questions(json.dumps([record] * 51))
    app = visit("assignments", variants="true")
    monkeypatch.setattr(outline, "item_of", None)
    assert "5,000 students" in alerts(run(field(app, "students").set_value("\n".join(students))))


def test_long_questions_are_printed_without_their_tables_and_too_many_are_not_solved():
    record = {"topic": "bleu", "candidate": words(200), "references": ["a"], "settings": {"max_order": 9}}
    stored = {"format": assignments.FORMAT, "version": 1, "title": "", "students": list(map(str, range(30)))}
    data = json.dumps(stored | {"questions": [{"variants": [record] * 30}] * 10}).encode()
    assignment = assignments.read_assignment(File("a.json", data))
    assert b"Q10 p9" in papers.worksheet(assignment)
    assert not any("sheet" in vars(question) for item in assignment.items for question in item.variants)
    app = uploading(visit("assignments", source="open"), ("a.json", data))
    assert "Set fewer or shorter questions" in alerts(run(app.button("download/answer-key.html").click()))


def test_a_heavy_download_waits_its_turn(monkeypatch):
    app = visit("assignments", topics="precision", each="2", variants="true")
    app = run(field(app, "students").set_value("\n".join(map(str, range(30)))))
    offered = len(app.get("download_button"))
    assert len(run(app.button("download/answer-key.html").click()).get("download_button")) == offered + 1
    monkeypatch.setattr(jobs, "MAX_WAITING", -1)
    assert "busy" in alerts(run(app.button("download/answer-key.html").click()))


def test_a_long_job_lets_a_short_one_pass():
    waiting, order = threading.Event(), []

    def short():
        with jobs.turn(lambda ahead: waiting.set()):
            order.append("short")

    with jobs.turn(print) as let_others_pass:
        (thread := threading.Thread(target=short)).start()
        assert waiting.wait(10)
        let_others_pass()
        order.append("long")
    thread.join()
    assert order == ["short", "long"]


@contextmanager
def another_visitor(monkeypatch, size, is_connected=True):
    with monkeypatch.context() as patched:
        patched.setattr(sessions, "uploaded_bytes", lambda: {"other": size})
        patched.setattr(sessions, "is_connected", lambda session: is_connected or session != "other")
        yield


def test_a_full_server_takes_small_files_and_ignores_those_who_have_left(monkeypatch):
    with another_visitor(monkeypatch, memory.MOST_HELD):
        assert memory.has_room("new", costs.MB) and not memory.has_room("new", 50 * costs.MB)
    with another_visitor(monkeypatch, memory.MOST_HELD, is_connected=False):
        assert memory.has_room("new", 200 * costs.MB)


def test_results_need_room_and_go_with_their_file(monkeypatch):
    table = ("a.csv", b"hyp,ref\na b,a b")
    monkeypatch.setattr(memory, "ALWAYS_ALLOWED", 0)
    with another_visitor(monkeypatch, memory.MOST_HELD):
        app = uploading(visit("corpus", source="upload"), table)
        assert "try again in a few minutes" in alerts(app)
    assert not run(app).error and "evaluation" in app.session_state["results"].results
    app = go_to(go_to(app, "glossary"), "corpus", source="upload")
    [forget] = [button for button in app.button if "Stop using" in button.label]
    assert not run(forget.click()).session_state["results"].results


def test_a_file_that_was_turned_away_is_named():
    app = visit("corpus", source="upload")
    assert "no room for ` big.csv `" in alerts(
        run(app.file_uploader[0].set_value([("big.csv", b"", sessions.TURNED_AWAY)]))
    )
