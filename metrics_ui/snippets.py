"""For each tool's preset, the lines of that library's own code that print the same number."""

import re

_BODIES = {
    ("sacrebleu", "bleu"): "import sacrebleu\n\nprint(sacrebleu.sentence_bleu(candidate, references).score / 100)",
    ("sacrebleu", "chrf"): "import sacrebleu\n\nprint(sacrebleu.sentence_chrf(candidate, references).score / 100)",
    ("sacrebleu", "chrf++"): """import sacrebleu

print(sacrebleu.sentence_chrf(candidate, references, word_order=2).score / 100)""",
    ("sacrebleu", "ter"): "import sacrebleu\n\nprint(sacrebleu.sentence_ter(candidate, references).score / 100)",
    ("jiwer", "wer"): "import jiwer\n\nprint(min(jiwer.wer(reference, candidate) for reference in references))",
    ("jiwer", "cer"): "import jiwer\n\nprint(min(jiwer.cer(reference, candidate) for reference in references))",
    ("nltk", "bleu"): """from nltk.translate.bleu_score import sentence_bleu

print(sentence_bleu([reference.split() for reference in references], candidate.split()))""",
    ("nltk", "meteor"): """from nltk.translate.meteor_score import meteor_score

print(meteor_score([reference.split() for reference in references], candidate.split()))""",
    ("huggingface", "bleu"): """import evaluate

print(evaluate.load("bleu").compute(predictions=[candidate], references=[references])["bleu"])""",
    ("rouge-score", "rouge"): """from rouge_score.rouge_scorer import RougeScorer

print(RougeScorer(["{metric}"]).score_multi(references, candidate)["{metric}"].fmeasure)""",
}


def snippet(preset: str, metric: str, candidate: str, references: list[str]) -> str:
    """Empty if the library has no call of its own for this metric."""
    if not (body := _BODIES.get((preset, re.sub("^rouge.*", "rouge", metric)))):
        return ""
    imports, call = body.format(metric=metric).split("\n\n")
    return f"{imports}\n\ncandidate = {candidate!r}\nreferences = {references!r}\n{call}"
