"""The walkthrough that belongs to a result, for the places that have no page to choose one."""

from collections.abc import Callable
from typing import Any

from metrics_core.scoring.catalogue import SentenceResult
from metrics_core.scoring.overlaps import NGRAM_ORDERS
from metrics_ui.scenes.bertscore import bertscore_scene
from metrics_ui.scenes.bleu import bleu_scene
from metrics_ui.scenes.chrf import chrf_scene
from metrics_ui.scenes.edit_distance import edit_distance_scene
from metrics_ui.scenes.kit.limits import make_room
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.meteor import meteor_scene
from metrics_ui.scenes.rouge_l import rouge_l_scene
from metrics_ui.scenes.rouge_lsum import rouge_lsum_scene
from metrics_ui.scenes.rouge_n import rouge_n_scene
from metrics_ui.scenes.rouge_s import rouge_s_scene
from metrics_ui.scenes.rouge_w import rouge_w_scene
from metrics_ui.scenes.ter import ter_scene

SCENES: dict[str, Callable[[Any], Scene]] = {
    "bleu": lambda result: bleu_scene([result]),
    "chrf": chrf_scene,
    **dict.fromkeys(NGRAM_ORDERS, rouge_n_scene),
    "rougeL": lambda result: rouge_l_scene(result, result.best_reference),
    "rougeLsum": lambda result: rouge_lsum_scene(result, result.best_reference),
    "rougeW": lambda result: rouge_w_scene(result, result.best_reference),
    "rougeS": rouge_s_scene,
    "rougeSU": rouge_s_scene,
    "meteor": meteor_scene,
    "bertscore": bertscore_scene,
    "wer": edit_distance_scene,
    "cer": edit_distance_scene,
    "ter": ter_scene,
}


def scene_for(result: SentenceResult) -> Scene:
    make_room(tokens=sum(map(len, result.tokens)))
    return SCENES[result.metric.rstrip("+")](result)
