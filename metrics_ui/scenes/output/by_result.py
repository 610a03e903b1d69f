"""The walkthrough that belongs to a result, for the places that have no page to choose one."""

from metrics_core.scoring.bleu import SentenceBleu
from metrics_core.scoring.catalogue import SentenceResult
from metrics_core.scoring.chrf import SentenceChrf
from metrics_ui.scenes.bleu import bleu_scene
from metrics_ui.scenes.chrf import chrf_scene
from metrics_ui.scenes.kit.limits import make_room
from metrics_ui.scenes.kit.story import Scene
from metrics_ui.scenes.rouge_l import rouge_l_scene
from metrics_ui.scenes.rouge_lsum import rouge_lsum_scene
from metrics_ui.scenes.rouge_n import rouge_n_scene
from metrics_ui.scenes.rouge_s import rouge_s_scene
from metrics_ui.scenes.rouge_w import rouge_w_scene

_BY_SEQUENCE = {"rougeL": rouge_l_scene, "rougeLsum": rouge_lsum_scene, "rougeW": rouge_w_scene}


def scene_for(result: SentenceResult) -> Scene:
    make_room(tokens=sum(map(len, result.tokens)))
    if isinstance(result, SentenceBleu):
        return bleu_scene([result])
    if isinstance(result, SentenceChrf):
        return chrf_scene(result)
    if result.metric in _BY_SEQUENCE:
        return _BY_SEQUENCE[result.metric](result, result.best_reference)
    return rouge_s_scene(result) if result.metric.startswith("rougeS") else rouge_n_scene(result)
