"""Word vectors from a word2vec, fastText or GloVe file, or a small typed table."""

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
_SIZES = re.compile(rb"([1-9]\d{0,8}) ([1-9]\d{0,8}) ?\r?\n")


def read_vectors(file: File) -> WordVectors:
    """A word and its numbers to a line, or word2vec's binary form. A first line with the two sizes is checked."""
    vectors = _binary_vectors(file) if _is_binary(file.data) else _text_vectors(file)
    # Published files repeat a few words. As in gensim, the first stands.
    words = list(dict.fromkeys(vectors.vocabulary))
    is_whole = len(words) == len(vectors.vectors)
    return vectors if is_whole else WordVectors(words, np.array([vectors[word] for word in words]))


def _is_binary(data: bytes) -> bool:
    """word2vec's two forms begin alike, but in the binary one no line of numbers follows."""
    if not (sizes := _SIZES.match(data)):
        return False
    start = data[sizes.end() : sizes.end() + 100_000]
    numbers = start.partition(b"\n")[0].split()[1:]
    is_written = len(numbers) == int(sizes[2]) and all(re.fullmatch(rb"[-+.\deE]+", number) for number in numbers)
    return not is_written and bool(re.search("[\0-\x08\ufffd]", start.decode(errors="replace")[:-1]))


def _binary_vectors(file: File) -> WordVectors:
    """After the line of sizes, each word is followed by a space and its numbers, in four bytes each."""
    sizes, _, data = file.data.partition(b"\n")
    count, dimensions = map(int, sizes.split())
    if count > MAX_WORDS or dimensions > MAX_DIMENSIONS:
        raise InputError("too_many_vectors", name=file.name, words=MAX_WORDS, dimensions=MAX_DIMENSIONS)
    words: list[str] = []
    rows, at = [], 0
    while len(words) < count and 0 <= (space := data.find(b" ", at)) < len(data) - 4 * dimensions:
        words.append(unicodedata.normalize("NFC", data[at:space].lstrip(b"\n").decode(errors="replace")))
        rows.append(np.frombuffer(data, "<f4", dimensions, space + 1))
        at = space + 1 + 4 * dimensions
    if len(words) < count or data[at:].strip() or not (np.abs(numbers := np.array(rows)) < LARGEST).all():
        raise InputError("damaged_vectors", name=file.name, words=count, dimensions=dimensions)
    return WordVectors(words, numbers)


def _lines(file: File) -> list[str]:
    try:
        return file.lines
    except InputError as error:
        if error.code not in ("broken_character", "not_a_text_file"):
            raise
        if b"\0" in file.data:
            raise InputError("not_a_vector_file", name=file.name) from None
    # word2vec cuts a long word at a number of bytes, which may be in the middle of a character.
    return split_lines(file.data.decode("utf-8-sig", "replace"))


def _text_vectors(file: File) -> WordVectors:
    lines = [(number, line) for number, line in enumerate(_lines(file), 1) if line.strip()]
    promised = None
    if len(lines) > 1 and (sizes := re.fullmatch(r"\s*(\d{1,9})\s+(\d{1,9})\s*", lines[0][1])):
        promised, lines = (int(sizes[1]), int(sizes[2])), lines[1:]
    vectors = parse_vectors(file.name, lines)
    if promised and promised != vectors.vectors.shape:
        sizes_found = "{} × {}".format(*vectors.vectors.shape)
        raise InputError("vector_sizes_differ", name=file.name, promised="{} × {}".format(*promised), found=sizes_found)
    return vectors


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
