"""The learning path. A lesson named `rouge-l` is at /rouge-l and is drawn by pages/rouge_l.py."""

HOME = "home"

PARTS = {
    "scoring": (
        "ngrams",
        "clipping",
        "brevity-penalty",
        "bleu",
        "rouge-n",
        "rouge-l",
        "rouge-lsum",
        "rouge-w",
        "rouge-s",
        "chrf",
        "tokenizers",
        "blind-spots",
    ),
    "language_models": ("chain-rule", "language-model", "decoding"),
    "networks": (
        "embeddings",
        "word2vec",
        "analogies",
        "transfer-learning",
        "rnn",
        "vanishing-gradients",
        "translation",
    ),
    "tools": ("compare", "corpus", "check", "practice", "lecture", "assignments", "glossary"),
}

TAUGHT = tuple(lesson for part, lessons in PARTS.items() if part != "tools" for lesson in lessons)
"""The lessons proper: each has a stage, an explanation, questions and a challenge."""

LESSONS = (HOME, *(lesson for lessons in PARTS.values() for lesson in lessons))
