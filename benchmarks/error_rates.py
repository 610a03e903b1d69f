"""WER, CER and TER beside their peers, timed as in `scoring`: python -m benchmarks.error_rates [WORD ...]"""

import jiwer
import werx
from sacrebleu.metrics import TER

import metrics_core as mc
from benchmarks.corpora import large
from benchmarks.scoring import HEADING, race
from metrics_core.support.compiled import compiling
from tests.support import shared_lines


def race_rate(metric, size, outputs, references, target, peer_name, peer):
    race(
        f"{metric.upper()}, {size}",
        target,
        peer_name,
        lambda: peer(references, outputs),
        lambda: (
            mc.corpus_scores([metric], outputs, references, "sacrebleu" if metric == "ter" else "jiwer")[metric].score
        ),
        lambda: mc.corpus_scores([metric], outputs, references)[metric].score,
    )


def their_ter(references, outputs):
    return TER().corpus_score(outputs, [references])


def main():
    print(HEADING)
    ted = "2,445 lines", shared_lines("ted.sys1.detok.eng"), shared_lines("ted.ref.detok.eng")
    korean = "Korean", shared_lines("wmt25.en-ko.Laniqo.ko"), shared_lines("wmt25.en-ko.Algharb.ko")
    for texts in (ted, ("70,792 lines", large("candidates"), large("references")), korean):
        race_rate("wer", *texts, "3×", "jiwer", jiwer.wer)
        race_rate("wer", *texts, "–", "werx", werx.wer)
    race_rate("cer", *ted, "–", "jiwer", jiwer.cer)
    race_rate("ter", *ted, "20×", "sacreBLEU", their_ter)
    race_rate("ter", "40 Korean lines", korean[1][:40], korean[2][:40], "20×", "sacreBLEU", their_ter)


if __name__ == "__main__":
    with compiling():
        main()
