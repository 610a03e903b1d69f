"""The input table of a pretrained sentence encoder, as word vectors. It needs no PyTorch, and it is not word2vec."""

import json
import threading
from functools import lru_cache
from pathlib import Path

import numpy as np

from metrics_core.embeddings.vectors import WordVectors

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = ("model.safetensors", "tokenizer.json", "tokenizer_config.json")
_loading = threading.Lock()


def word_table(folder: Path) -> WordVectors:
    with _loading:
        return _load(folder)


@lru_cache(maxsize=2)
def _load(folder: Path) -> WordVectors:
    from safetensors import safe_open

    pieces = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    rows: dict[str, int] = {}
    if isinstance(pieces, dict):  # WordPiece marks a piece that continues a word, with ##.
        rows = {piece: row for piece, row in pieces.items() if piece.isalpha()}
    else:  # SentencePiece marks one that starts a word, with ▁. Of King and king, the commoner is kept.
        for row, (piece, _) in enumerate(pieces):
            if piece.startswith("▁") and piece[1:].isalpha():
                rows.setdefault(piece[1:].casefold(), row)
    with safe_open(folder / "model.safetensors", "np") as tensors:
        table = tensors.get_tensor("embeddings.word_embeddings.weight")
    return WordVectors(list(rows), table[list(rows.values())].astype(np.float32), by_script=True)
