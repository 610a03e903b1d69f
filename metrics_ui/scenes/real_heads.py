"""The attention weights of a pretrained model: one head word by word, then every head of its layer."""

from metrics_core.support.arrays import Floats
from metrics_core.tools.pretrained.heads import Heads
from metrics_ui.i18n import t
from metrics_ui.scenes.attention_parts import FAINTEST, WEIGHING, Alignment
from metrics_ui.scenes.kit import parts
from metrics_ui.scenes.kit.html import Node, el
from metrics_ui.scenes.kit.story import Scene, Story
from metrics_ui.scenes.self_attention import HEAD, HEADS, looking_caption, next_word_answer, tell_chain, tell_next_word

SHADES = 8


def heads_scene(heads: Heads, layer: int, shown: int) -> Scene:
    story, tokens, weights = Story(violet="Q", teal="K", rose="V"), heads.tokens, heads.weights[layer]
    place = {"layer": layer + 1, "head": shown + 1}
    drawn = Alignment(tokens, tokens, weights[shown], t("self-attention.place", **place))
    story.chapter(t("self-attention.one_head"), drawn.node)
    step = story.step(t("self-attention.real", layers=len(heads.weights), heads=len(weights), **place))
    step.work(HEAD).terms(Q=drawn.queries, K=drawn.keys).runs(WEIGHING)
    for at, own in enumerate(weights[shown].tolist()):
        step = story.step(looking_caption(tokens, at, own), f"word{at + 1}")
        drawn.look(step, at).work(HEAD, "heads").terms(Q=drawn.queries[at], heads=drawn.map.cells[at])
    maps = [_small_map(own, t("self-attention.head_n", number=at + 1)) for at, own in enumerate(weights)]
    story.chapter(t("self-attention.heads"), parts.scroller("div.small-maps", maps))
    step = story.step(t("self-attention.all_heads", layer=layer + 1), "heads").focus(maps[shown])
    step.work(HEAD, "heads").terms(heads=maps).runs(HEADS)
    tell_next_word(story, tokens, heads.likeliest)
    if heads.factors:
        tell_chain(story, tokens, heads.factors)
    return story.scene(next_word_answer(heads.likeliest))


def _small_map(weights: Floats, name: str) -> Node:
    """One path holds all the cells of a shade."""
    squares: dict[int, str] = {}
    for i, j in zip(*(weights >= FAINTEST).nonzero(), strict=True):
        shade = max(round(weights[i, j] * SHADES), 1)
        squares[shade] = squares.get(shade, "") + f"M{j} {i}h1v1h-1z"
    paths = [el("path", d=path, opacity=shade / SHADES) for shade, path in squares.items()]
    return el(
        "div", el("svg", paths, viewBox=f"0 0 {len(weights)} {len(weights)}", aria_hidden="true"), el("small", name)
    )
