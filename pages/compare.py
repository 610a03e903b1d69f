from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from metrics_core.scoring.catalogue import METRICS, presets_at_hand, presets_defining, sentence_score, title_of
from metrics_core.scoring.conventions import find_conventions, waterfall
from metrics_core.scoring.meaning_settings import USUAL_ENCODER
from metrics_core.scoring.presets import PRESETS
from metrics_core.support.messages import InputError
from metrics_ui import costs
from metrics_ui.formats import number, setting
from metrics_ui.i18n import t, t_markdown, worded
from metrics_ui.scenes.compare import compare_scene
from metrics_ui.snippets import snippet
from metrics_ui.web.models import encoders
from metrics_ui.web.shell import jobs, view
from metrics_ui.web.widgets import fields, inputs, panels, scoring, show, summaries

COMPARED = [name for name, metric in METRICS.items() if metric.compared]
MAX_CHARACTERS = 10_000
MOST_SOURCES = 12
T = TypeVar("T")


def in_turn(name: str, inputs: object, work: Callable[[], T], cost: Callable[[], costs.Cost]) -> T:
    return jobs.remembered(name, repr((compared, inputs)), t("corpus.scoring"), lambda _: work(), cost)


def cost_under(*presets: str) -> costs.Cost:
    return sum((costs.of_pair(*compared, preset) for preset in presets), costs.FREE)


pair = inputs.pair()
inputs.examples_only()
boxes = st.columns([2, 2, 2, 3])
with boxes[0]:
    metric = fields.choice(
        "metric", t("compare.metric"), COMPARED, "bleu", title_of, also=lambda _: {"from": None, "to": None}
    )
presets = presets_at_hand(metric)
tool = next((preset for preset in presets if PRESETS[preset].is_tool), "textbook")
own = view.current().get("preset")
with boxes[1]:
    start = fields.choice("from", t("compare.from"), presets, own if own in presets else "textbook")
with boxes[2]:
    end = fields.choice("to", t("compare.to"), presets, tool if start != tool else "textbook")
with boxes[3]:
    wanted = fields.text("number", t("compare.number"), "", placeholder="34.98, 0.35, 6e-78 …")

candidate = pair.candidate
references = summaries.references_meant(pair) if metric == "rougeLsum" else pair.references
fields.refuse_long(candidate, pair.written_references, limit=MAX_CHARACTERS)
if metric == "bertscore" and not encoders.is_ready(USUAL_ENCODER):
    raise InputError("encoder_not_here")
compared = (metric, candidate, references)
results = in_turn(
    "compared",
    presets,
    lambda: {preset: scoring.with_notices(sentence_score(*compared, preset)) for preset in presets},
    lambda: cost_under(*presets),
)

if wanted.strip():
    with show.errors_here():
        sources = in_turn(
            "conventions", wanted, partial(find_conventions, wanted, *compared), partial(costs.of_search, *compared)
        )
        lines = [
            t_markdown(
                f"compare.source_{source.measure}",
                convention=", ".join(
                    [source.preset, *(f"{name}={setting(value)}" for name, value in source.changes.items())]
                ),
                value=source.value,
            )
            for source in sources[:MOST_SOURCES]
        ]
        if len(sources) > MOST_SOURCES:
            lines.append(t("compare.more_sources", count=len(sources) - MOST_SOURCES))
        if sources:
            st.success(t_markdown("compare.found", number=wanted) + "".join(f"\n- {line}" for line in lines))
        else:
            st.warning(t_markdown("compare.not_found", number=wanted))

walk = partial(waterfall, *compared, results[start], results[end])
changes = [] if start == end else in_turn("waterfall", (start, end), walk, lambda: cost_under(start, end).times(2))
answer = [(preset, number(result.score)) for preset, result in results.items()]
show.walkthrough(results[end].tokens, lambda: compare_scene(results, start, end, changes), answer)
if METRICS[metric].lower_is_better:
    st.caption(t("compare.lower", metric=title_of(metric)))
for preset in (preset for preset in presets_defining(metric) if preset not in presets):
    st.info(f"**{preset}**: {worded(InputError('needs_wordnet'), markdown=True)}")
if lacking := [preset for preset in PRESETS if preset not in presets_defining(metric)]:
    st.caption(t("compare.lacking", presets=", ".join(lacking), metric=title_of(metric)))

if any(PRESETS[preset].is_tool for preset in results):
    st.header(t("compare.tools"), anchor=False)
for preset, result in results.items():
    if PRESETS[preset].is_tool:
        with st.container(border=True):
            st.markdown(f"**{preset}** · {number(result.score)}")
            show.notices(result.notices)
            if code := snippet(preset, metric, candidate, references):
                panels.folded_code(t("compare.tool_code"), code, key=f"compare/code/{preset}")
show.python(
    f"for preset in {presets}:\n"
    f"    print(preset, mc.sentence_score({metric!r}, {candidate!r}, {references!r}, preset).score)",
    "\n".join(result.signature for result in results.values()),
)
