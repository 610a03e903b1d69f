"""The definitions can be read, they are what runs, and they give the same at any size."""

import ast
import inspect
import json
import os
import random
import shutil
import subprocess
import sys
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated

import pytest
from click.testing import CliRunner

import metrics_core as mc
from metrics_core.metrics import (
    bleu,
    brevity_penalty,
    chrf,
    clipping,
    rouge,
    rouge_l,
    rouge_lsum,
    rouge_n,
    rouge_s,
    rouge_w,
)
from metrics_core.scoring import catalogue, overlaps
from metrics_core.support import compiled
from metrics_core.support.caching import cached_property
from metrics_core.support.rules import Between, Whole, changed, rules_of, validated
from metrics_core.text import numbering, segments
from metrics_ui.cli import main
from tests.support import ROOT

DEFINITIONS = {
    "bleu": [clipping.clip, brevity_penalty.brevity_penalty, bleu.bleu],
    "rouge2": [rouge_n.ngram_overlap, rouge.rouge],
    "rougeL": [rouge_l.fill_lcs_table],
    "rougeLsum": [rouge_lsum.union_lcs],
    "rougeW": [rouge_w.fill_weighted_table],
    "rougeS": [rouge_s.skip_bigrams],
    "chrf": [chrf.chrf],
}


def visited_by(work):
    """The code of every function of the core that runs."""
    seen, core = set(), str(ROOT / "metrics_core")
    sys.setprofile(lambda frame, event, _: event == "call" and seen.add(frame.f_code))
    try:
        work()
    finally:
        sys.setprofile(None)
    return {code for code in seen if code.co_filename.startswith(core) and not code.co_name.startswith("<")}


@pytest.mark.parametrize("settings", [{}, {"max_order": 1}, {"lowercase": False}, {"preset": "sacrebleu"}])
def test_one_sentences_bleu_is_a_short_read(settings):
    sentence_bleu = mc.sentence_bleu
    visited = visited_by(lambda: sentence_bleu("the the the", "the cat", **settings).score)
    assert len({code.co_filename for code in visited}) <= 10
    assert len(visited) <= 40


@pytest.mark.parametrize("metric", DEFINITIONS)
def test_the_definitions_are_what_scores_a_sentence_and_a_corpus(metric):
    wanted, text = {function.__code__ for function in DEFINITIONS[metric]}, "a b " * 51
    with compiled.compiling(False):
        assert wanted <= visited_by(lambda: mc.sentence_score(metric, text, text).score)
        assert wanted <= visited_by(lambda: catalogue.corpus_scores([metric], [text] * 2, [text] * 2)[metric].score)


@pytest.mark.parametrize("function", [function for functions in DEFINITIONS.values() for function in functions])
def test_a_definition_stands_first_in_its_file_and_fits_a_narrow_panel(function):
    source = inspect.getsource(import_module(function.__module__))
    first = next(node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    body = first.body[1:] if ast.get_docstring(first) else first.body
    lines = source.splitlines()[body[0].lineno - 1 : first.end_lineno]
    assert first.name == function.__name__
    assert len(lines) <= 15
    assert max(map(len, lines)) <= 64


def random_corpus(vocabulary, references):
    draw, words = random.Random(vocabulary), [f"w{number}" for number in range(vocabulary)]

    def edited(sentence):
        return [draw.choice(words) if draw.random() < 0.1 else word for word in sentence[: draw.randint(1, 60)]]

    candidates = [draw.choices(words, k=draw.randint(1, 40)) for _ in range(40)]
    return candidates, [[edited(line) for _ in range(draw.randint(1, references))] for line in candidates]


@pytest.mark.parametrize(("vocabulary", "references"), [(2, 1), (3, 4), (5_000, 1), (5_000, 3)])
def test_clipping_agrees_with_counters_at_every_order(either_way, monkeypatch, vocabulary, references):
    monkeypatch.setattr(segments, "BLOCK_TOKENS", 500)
    candidates, groups = random_corpus(vocabulary, references)

    def matches(candidate, group, n):
        count, *others = (Counter(zip(*(text[k:] for k in range(n)), strict=False)) for text in (candidate, *group))
        return sum(min(times, max(other[gram] for other in others)) for gram, times in count.items())

    result = mc.corpus_bleu(map(" ".join, candidates), [list(map(" ".join, group)) for group in groups], max_order=9)
    expected = [[matches(*line, n) for n in range(1, 10)] for line in zip(candidates, groups, strict=True)]
    assert result.by_line.matches.tolist() == expected


@pytest.mark.parametrize("max_skip", [None, 2])
def test_skip_bigrams_agree_with_counters_on_short_and_long_texts(either_way, monkeypatch, max_skip):
    monkeypatch.setattr(overlaps, "SHORT_TEXT", 20)
    monkeypatch.setattr(overlaps, "PAIRS_AT_ONCE", 500)
    candidates, groups = random_corpus(30, 3)

    def units(text):
        reach = len(text) if max_skip is None else max_skip + 1
        return Counter((word, later) for i, word in enumerate(text) for later in [None, *text[i + 1 : i + 1 + reach]])

    def pooled_recall(candidate, group):
        matches = sum((units(candidate) & units(text)).total() for text in group)
        return matches / sum(units(text).total() for text in group)

    texts = map(" ".join, candidates), [list(map(" ".join, group)) for group in groups]
    found = mc.corpus_rouge(*texts, "rougeSU", max_skip=max_skip, multi_reference="pooled")["rougeSU"]
    assert found.by_line.recall.tolist() == pytest.approx(list(map(pooled_recall, candidates, groups)))


def test_more_references_take_rouge_s_no_more_memory():
    def peak(references):
        tracemalloc.start()
        mc.sentence_rouge("a b " * 50, ["b a " * 50] * references, "rougeS")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(12) < 1.5 * peak(2)


def test_the_metrics_and_the_ngram_model_get_their_numbers_from_one_function(monkeypatch):
    kinds, factorize = set(), numbering.factorize
    monkeypatch.setattr(
        numbering, "factorize", lambda items, sort: kinds.add(items.dtype.kind) or factorize(items, sort=sort)
    )
    for work in (lambda: mc.sentence_bleu("a b", "a b"), lambda: mc.NgramModel(["a b"], 3)):
        kinds.clear()
        work()
        assert kinds == {"O", "i"}  # Words, and n-grams.


@pytest.mark.parametrize("cells_at_once", [1, 100, 10**6])
def test_a_table_filled_in_strips_ends_as_the_whole_one_does(either_way, monkeypatch, cells_at_once):
    monkeypatch.setattr(overlaps, "CELLS_AT_ONCE", cells_at_once)
    candidates, groups = random_corpus(30, 1)
    references = [group[0][::-1] + group[0][5:] for group in groups]

    def recall(X, Y, w):
        @cache
        def cell(i, j):
            if not i or not j:
                return 0, 0
            if X[i - 1] != Y[j - 1]:
                return max(cell(i - 1, j)[0], cell(i, j - 1)[0]), 0
            score, k = cell(i - 1, j - 1)
            return score + (k + 1) ** w - k**w, k + 1

        return cell(len(X), len(Y))[0] ** (1 / w) / len(X)

    found = mc.corpus_rouge(map(" ".join, candidates), map(" ".join, references), ["rougeL", "rougeW"], weight=2)
    for variant, w in (("rougeL", 1), ("rougeW", 2)):
        expected = [recall(X, Y, w) for X, Y in zip(references, candidates, strict=True)]
        assert found[variant].by_line.recall.tolist() == pytest.approx(expected)


def test_a_union_found_in_strips_is_the_one_that_whole_tables_give(either_way, monkeypatch):
    candidates, groups = random_corpus(6, 1)
    texts = [" ".join(text).replace("w0", "\n") for text in candidates], [" ".join(group[0][::-1]) for group in groups]

    def unions():
        found = (mc.sentence_rouge(*pair, "rougeLsum") for pair in zip(*texts, strict=True))
        return [result.overlaps.summaries.united.tolist() for result in found]

    whole = unions()
    monkeypatch.setattr(overlaps, "CELLS_AT_ONCE", 0)
    assert unions() == whole


def test_two_endless_sentences_are_scored_up_to_the_limit_of_any_lcs():
    assert mc.sentence_rouge("a b " * 5_001, "a c " * 5_001, "rougeLsum").recall == 0.5
    with pytest.raises(mc.InputError, match="400,000,000 cells"):
        mc.sentence_rouge("a " * 20_001, "a " * 20_001, "rougeLsum")


def test_one_entry_gives_a_metric_to_the_command_and_the_bootstrap(monkeypatch, tmp_path):
    entry = replace(catalogue.METRICS["bleu"], title="BLEU-1", implied={"max_order": 1})
    monkeypatch.setitem(catalogue.METRICS, "bleu1", entry)
    for name, text in (("out", "a b x x"), ("ref", "a b c d")):
        (tmp_path / name).write_text(text)
    printed = CliRunner().invoke(main, ["score", str(tmp_path / "out"), str(tmp_path / "ref"), "-m", "bleu-1"]).stdout
    assert printed.split()[:2] == ["BLEU-1", "0.5000"]
    assert mc.paired_bootstrap(["a x"], ["a b"], ["a b"], "bleu1").difference == 0.5


def test_one_entry_gives_a_metric_to_compare_and_to_score_files():
    program = """
import dataclasses, json
from metrics_core.scoring.catalogue import METRICS
METRICS["bleu1"] = dataclasses.replace(METRICS["bleu"], title="BLEU-1", implied={"max_order": 1}, usual=False)
from tests.pages.driver import field, visit
compare = visit("compare", metric="bleu1", candidate="a b x x", references="a b c d")
print(json.dumps([text.value for text in compare.markdown] + field(visit("corpus"), "more").options))"""
    assert {"**sacrebleu** · 0.5", "BLEU-1"} <= set(in_a_new_process(program))


@dataclass(frozen=True)
class Part:
    order: Annotated[int, Whole(1, 9)] = 2
    k: Annotated[float, Between(0, 1)] | None = None


@dataclass(frozen=True)
class Stored:
    parts: tuple[Part, ...]


def test_settings_are_checked_against_what_their_fields_declare():
    assert rules_of(Part) == {"order": Whole(1, 9), "k": Between(0, 1)}
    assert changed(Part(k=0.5), {"order": 3}) == Part(3, 0.5)
    assert validated(Stored, {"parts": [{"k": None}]}) == Stored((Part(),))
    for kind, values, message in [
        (Part, {"order": True}, "order must be a whole number from 1 to 9, not True"),
        (Part, {"order": 0, "ordre": 1}, "no setting called “ordre” here. The settings are: order, k"),
        (Stored, {"parts": [{"k": 2}]}, "k must be a number from 0 to 1, not 2"),
        (Stored, {"parts": 3}, "parts cannot be “3”"),
    ]:
        with pytest.raises(mc.InputError, match=message):
            validated(kind, values)


def in_a_new_process(program, folder=ROOT, **environment):
    known = {name: value for name, value in os.environ.items() if not name.startswith(("NUMBA", "XDG"))}
    settings = known | {"PYTHONPATH": str(folder), **environment}
    return json.loads(
        subprocess.check_output([sys.executable, "-c", program], cwd=folder, env=settings).splitlines()[-1]
    )


@pytest.mark.parametrize(("lines", "needed"), [(1, []), (2_500, ["pyarrow"])])
def test_the_command_loads_no_slow_library_that_it_can_do_without(tmp_path, lines, needed):
    draw = random.Random(0)
    for name in ("out", "ref"):
        texts = (" ".join(f"wörd{draw.randrange(50)}" for _ in range(20)) for _ in range(lines))
        (tmp_path / name).write_text("\n".join(texts), encoding="utf-8")
    program = f"""
import json, sys
from metrics_ui.cli import main
main(["score", {str(tmp_path / "out")!r}, {str(tmp_path / "ref")!r}], standalone_mode=False)
print(json.dumps([name for name in ("chardet", "numba", "pandas", "pyarrow", "pydantic") if name in sys.modules]))"""
    assert in_a_new_process(program) == needed


def test_short_jobs_never_add_up_to_a_wait_for_the_compiler():
    program = """
import json, sys
import metrics_core as mc
from metrics_core.support import compiled
compiled.STEPS_WORTH_COMPILING = 5_000
mc.corpus_bleu(["a b c d"] * 2_000, ["a b c d"] * 2_000)
for variant in ["rougeL", "rougeLsum", "rougeW"] * 20:
    mc.sentence_rouge("a b " * 10, "b a " * 10, variant).lcs().path
print(json.dumps("numba" in sys.modules))"""
    assert in_a_new_process(program) is False


COMPILED_LCS = """
import json
import metrics_core as mc
from metrics_core.support.compiled import compiling
with compiling():
    print(json.dumps(mc.sentence_rouge("a b c d", "a x c y").recall))"""


@pytest.fixture
def installed(tmp_path):
    shutil.copytree(ROOT / "metrics_core", tmp_path / "metrics_core", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def test_loops_compile_where_no_cache_can_be_written(installed):
    """A file stands where each cache folder would be, which stops even root."""
    for place in ("metrics_core/metrics/__pycache__", "metrics_core/scoring/__pycache__", "home"):
        (installed / place).touch()
    assert in_a_new_process(COMPILED_LCS, installed, HOME=str(installed / "home")) == 0.5
    assert not list(installed.rglob("*.nbi"))


def test_an_edited_definition_is_compiled_afresh_whichever_file_calls_it(installed):
    Path(installed, "rule.py").write_text("def rule(x):\n    return x + 1\n")
    Path(installed, "loop.py").write_text("from rule import rule\ndef loop(x):\n    return rule(x)\n")
    program = "import loop, metrics_core.support.compiled as c; print(c.machine_code(loop.loop)(1))"
    assert in_a_new_process(program, installed) == 2
    assert list(installed.rglob("*.nbi"))
    Path(installed, "rule.py").write_text("def rule(x):\n    return x + 10\n")
    assert in_a_new_process(program, installed) == 11


def test_one_objects_slow_property_does_not_hold_up_anothers():
    class Job:
        def __init__(self, work):
            self.work = work

        @cached_property
        def result(self):
            return self.work()

    with ThreadPoolExecutor(1) as pool:
        outer = Job(lambda: pool.submit(lambda: Job(lambda: 7).result).result(timeout=30))
        assert outer.result == 7 and vars(outer)["result"] == 7
