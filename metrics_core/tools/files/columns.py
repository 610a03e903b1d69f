"""Which columns of a table hold outputs, references and IDs."""

import ast
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence

from metrics_core.support.messages import InputError, excerpt
from metrics_core.text.segments import MAX_CHARACTERS
from metrics_core.tools.files.tables import Table

MAX_SYSTEMS = 12
_NAMES = {
    "candidate": "candidate|cand|hypothesis|hypotheses|hyp|prediction|predicted|pred|후보|예측|가설",
    # These name other things too, so they count only where no column has one of the names above.
    "perhaps candidate": "(?:system|model)?[ _-]?output|system|sys|translation|generated|mt|출력|번역|시스템",
    "reference": "reference|ref|target|tgt|gold|ground[ _-]?truth|참조|정답",
}
_ENDING = (
    r"s?(?:[ _-]?(?:text|sentence|summary|translation|문장|번역|요약|문))?(?:[ _.-]?\d+|[ _.-][a-z]|(?<=[가-힣])[a-z])?"
)
_STRUCTURE = re.compile(r"""[\[{]\s*(?:['"\[{].*)?[\]}]""", re.DOTALL)
_LOOKS_LIKE_A_REFERENCE = re.compile(r"(?:ref|reference|참조)[ _-](?!(?:id|no|len|length|score|lang|url)$).+")
_TEXT = re.compile(r"(?:text|caption|sentence|summary|transcript|transcription)s?|문장|텍스트|캡션|요약")
_ID = re.compile(
    r"(?:(?!system|model|run|annotator|translator|ref).+[ _.-]|image|img|doc|seg|sent|utt|[qu]|gu)?id|아이디"
)


def role_of(column_name: str) -> str | None:
    """
    >>> [role_of(name) for name in ["Hypothesis", "reference2", "참조 문장", "reference_id"]]
    ['candidate', 'reference', 'reference', None]
    """
    name = unicodedata.normalize("NFKC", column_name[:80]).strip().lower()
    return next((role for role, names in _NAMES.items() if re.fullmatch(f"(?:{names}){_ENDING}", name)), None)


def holds_text(column_name: str) -> bool:
    """Whether the name is one, such as “caption”, that suits either side."""
    return bool(_TEXT.fullmatch(column_name.strip().lower()))


def is_id(column_name: str) -> bool:
    """
    >>> [is_id(name) for name in ["ID", "image_id", "docid", "system_id", "valid"]]
    [True, True, True, False, False]
    """
    return bool(_ID.fullmatch(column_name[:80].strip().lower()))


def usual_columns(table: Table, role: str, one_sided: bool = False) -> list[int]:
    """A table that is given for one side alone need not name the side."""
    # In markup, a column is named as in "hypothesis: the system's name".
    roles = [role_of(name.partition(":")[0] if table.layout == "segments" else name) for name in table.header]
    choices = [[index for index, name in enumerate(roles) if name == wanted] for wanted in (role, f"perhaps {role}")]
    if one_sided:
        others = [index for index, name in enumerate(table.header) if not is_id(name)]
        # Beside another column of words, `text` may well be the source.
        texts = [at for at in others if holds_text(table.header[at]) or _has_words(table, at)]
        if len(texts) == 1 and holds_text(table.header[texts[0]]):
            choices.append(texts)
        elif len(others) == 1 < len(table.header):
            choices.append(others)
    return next(filter(None, choices), [])


def _has_words(table: Table, index: int) -> bool:
    return any(re.search(r"[^\W\d] +[^\W\d]|[^\0-\x7f]", row[index]) for row in table.rows[:50])


def texts_of(table: Table, role: str, picked: Sequence[str | int], one_sided: bool = False) -> dict[str, list[str]]:
    names = [name.lower() for name in table.header]
    indices = [] if picked else usual_columns(table, role, one_sided)
    for index, name in enumerate(names if role == "reference" and not picked else ()):
        if index not in indices and _LOOKS_LIKE_A_REFERENCE.fullmatch(name):
            raise InputError("doubtful_column", name=table.name, column=excerpt(name), columns=table.listing())
    indices += map(table.index_of, picked)
    if not indices:
        raise InputError(f"which_{role}_column", name=table.name, columns=table.listing())
    columns: dict[str, list[str]] = {}
    for index in indices:
        name = table.header[index] or f"#{index + 1}"
        for lines in _unpacked(table, index, role):
            columns[unused(name, columns)] = lines
    return columns


def _unpacked(table: Table, index: int, role: str) -> list[list[str]]:
    """A column whose every cell is a list, as JSON and pandas write several references, is several columns."""
    cells = table.column(index)
    if not any(cells) or not all(_STRUCTURE.fullmatch(cell) for cell in cells if cell):
        return [cells]
    example = excerpt(max(cells, key=bool))
    refusal = InputError("structured_cells", name=table.name, column=table.header[index], example=example)
    if max(map(len, cells)) > MAX_CHARACTERS:  # Python's parser takes a hundred times the size of what it reads.
        raise refusal
    try:
        lists = [
            json.loads(cell) if table.layout == "json" and cell else ast.literal_eval(cell or "[]") for cell in cells
        ]
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return [cells]
    flat = all(isinstance(texts, list) and all(isinstance(text, str | None) for text in texts) for texts in lists)
    most = max(map(len, lists)) if flat else 0
    tokenized = most > 2 and not any(" " in (text or "") for texts in lists for text in texts)
    if not most or tokenized or most > (MAX_SYSTEMS if role == "reference" else 1):
        raise refusal
    return [[(texts[at] or "") if at < len(texts) else "" for texts in lists] for at in range(most)]


def unused(name: str, taken: Mapping[str, object]) -> str:
    return f"{name} ({len(taken) + 1})" if name in taken else name
