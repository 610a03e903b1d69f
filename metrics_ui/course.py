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
        "chrf",
        "edit-distance",
        "tokenizers",
        "bpe",
        "blind-spots",
    ),
    "language_models": ("chain-rule", "language-model", "smoothing", "decoding", "sampling"),
    "networks": (
        "embeddings",
        "word2vec",
        "analogies",
        "transfer-learning",
        "rnn",
        "vanishing-gradients",
        "translation",
        "attention",
        "self-attention",
    ),
    "tools": ("practice", "check", "homework", "glossary", "compare", "corpus", "lecture", "classes", "assignments"),
    "further": ("rouge-lsum", "rouge-w", "rouge-s", "ter", "meteor", "bertscore"),
}

TAUGHT = tuple(lesson for part, lessons in PARTS.items() if part != "tools" for lesson in lessons)
"""The lessons proper: each has a stage, an explanation, questions and a challenge."""

EXPLORED = (HOME, *TAUGHT, "compare")
"""Pages on which a result follows whatever is typed, and nothing is made or marked."""

PATH = tuple(lesson for lesson in TAUGHT if lesson not in PARTS["further"])
"""The essentials, in the order in which to study them."""

LESSONS = (HOME, *(lesson for lessons in PARTS.values() for lesson in lessons))
