"""Word vectors from text: a word2vec or GloVe file, or a small typed table."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.files.text import File

MAX_WORDS, MAX_DIMENSIONS = 500_000, 2_000
LARGEST = 1e9


def read_vectors(file: File) -> WordVectors:
    """A word and its numbers to a line. word2vec's first line, with the two sizes, is checked and passed over."""
    lines = [(number, line) for number, line in enumerate(file.lines, 1) if line.strip()]
    promised = None
    if len(lines) > 1 and (sizes := re.fullmatch(r"\s*(\d{1,9})\s+(\d{1,9})\s*", lines[0][1])):
        promised, lines = (int(sizes[1]), int(sizes[2])), lines[1:]
    vectors = parse_vectors(file.name, lines)
    if promised and promised != vectors.vectors.shape:
        sizes_found = "{} × {}".format(*vectors.vectors.shape)
        raise InputError("vector_sizes_differ", name=file.name, promised="{} × {}".format(*promised), found=sizes_found)
    # Published files repeat a few words. As in gensim, the first stands.
    words = list(dict.fromkeys(vectors.vocabulary))
    return vectors if len(words) == len(lines) else WordVectors(words, np.array([vectors[word] for word in words]))


def parse_vectors(name: str, lines: Sequence[tuple[int, str]]) -> WordVectors:
    if not lines:
        raise InputError("empty_file", name=name)
    dimensions = len(_pieces(lines[0][1])) - 1
    if len(lines) > MAX_WORDS or dimensions > MAX_DIMENSIONS:
        raise InputError("too_many_vectors", name=name, words=MAX_WORDS, dimensions=MAX_DIMENSIONS)
    words, rows = [], []
    for number, line in lines:
        word, *numbers = _pieces(line)
        if len(numbers) != dimensions or not numbers:
            raise InputError("ragged_vectors", name=name, line=number, found=len(numbers), dimensions=dimensions)
        try:
            row = np.array(numbers, float)
        except ValueError:
            row = np.array([np.nan])
        if not (np.abs(row) < LARGEST).all():
            raise InputError("not_a_vector", name=name, line=number, text=excerpt(line))
        words.append(unicodedata.normalize("NFC", word))
        rows.append(row.astype(np.float32))
    return WordVectors(words, np.array(rows))


def _pieces(line: str) -> list[str]:
    """Only a space or a tab separates: real files have words that are other kinds of blank."""
    return [piece for piece in line.replace("\t", " ").split(" ") if piece]
