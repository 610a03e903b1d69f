"""Word vectors from text: a word2vec or GloVe file, or a small typed table."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.support.messages import InputError, excerpt
from metrics_core.tools.files.text import File, split_lines

MAX_WORDS, MAX_DIMENSIONS = 500_000, 2_000
MAX_TYPED_WORDS, MAX_FEATURES = 30, 12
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


def read_feature_table(name: str, text: str) -> tuple[list[str], WordVectors]:
    """The features' names and the words' vectors. Without a first line of names, the features are x1, x2, …"""
    lines = [(number, line) for number, line in enumerate(split_lines(text.replace("−", "-")), 1) if line.strip()]
    header = lines.pop(0)[1].split() if lines and _is_header(lines) else None
    table = parse_vectors(name, lines)
    words, size = table.vectors.shape
    features = header[-size:] if header else [f"x{number}" for number in range(1, size + 1)]
    if words > MAX_TYPED_WORDS or size > MAX_FEATURES or len(features) < size or len(set(table.vocabulary)) < words:
        raise InputError("bad_feature_table", words=MAX_TYPED_WORDS, features=MAX_FEATURES)
    return features, table


def _is_header(lines: Sequence[tuple[int, str]]) -> bool:
    """Names are mostly not numbers. Where they are, the line starts with a number or with "word"."""
    first, *rest = lines[0][1].split()
    numbers = sum(map(_is_number, rest))
    has_no_word = _is_number(first) and len(rest) + 1 < len(lines[-1][1].split())
    counts_up = first.casefold() in ("word", "단어") and rest == [str(at) for at in range(1, len(rest) + 1)]
    return not rest or 2 * numbers < len(rest) or has_no_word or counts_up


def _is_number(text: str) -> bool:
    return bool(re.match(r"[-+]?\.?\d", text))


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
