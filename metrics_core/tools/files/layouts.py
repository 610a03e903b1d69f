"""Files that wrap their sentences in something else: tags, time codes or a decoder's log. Each gives plain records."""

import html
import re

from metrics_core.support.messages import InputError
from metrics_core.tools.files.text import File, split_lines

Records = list[dict[str, str]]

MARKUP_SUFFIXES = (".xml", ".sgm", ".sgml", ".html", ".htm", ".tmx", ".xlf", ".xliff", ".ttml")
_TIME_CODES = r"^ *[\d:]{4,12}[.,]\d{1,3} *--> *[\d:]{4,12}[.,]\d{1,3}.*"
_DIALOGUE = r"^Dialogue:(?:[^,\n]*,){9}(.*)"
_LOG_LINE = r"^([STHD])-(\d{1,9})\t(.*)"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
"""A log that was copied from a terminal may hold these."""
_STRUCTURE = re.compile(r"<(/?(?:seg|doc|src|ref|hyp|srcset|refset|tstset|supplemental))\b([^<>]*)>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_SIDES = {"src": "source", "ref": "reference", "hyp": "hypothesis", "tst": "hypothesis", "sup": "supplemental"}


def layout_of(file: File) -> str | None:
    """Told from how the file begins, whatever it is called."""
    head = file.head.lstrip()
    if head.startswith("<") and (file.suffix in MARKUP_SUFFIXES or re.search(r"^<\?xml|<seg id\b", head, re.I)):
        return "segments"
    if head.startswith(("WEBVTT", "[Script Info]")) or re.match(rf"(?:\d+\s*\n)?{_TIME_CODES}", head, re.MULTILINE):
        return "subtitles"
    if re.search(r"^[HD]-\d+\t-?\d", _COLOUR.sub("", head), re.MULTILINE):
        return "log"
    return None


def records_of(file: File, layout: str) -> Records:
    read = {"segments": _segments, "subtitles": _subtitles, "log": _log}[layout]
    records = read("\n".join(split_lines(file.text)))
    if not records:
        raise InputError("unknown_markup" if layout == "segments" else "empty_file", name=file.name)
    return records


def _segments(text: str) -> Records:
    """Each <seg id=…>, in a column for the source, translator or system that it stands under.

    This is no job for an XML parser: the SGML of older test sets leaves & and < unescaped.
    """
    rows: dict[str, dict[str, str]] = {}
    document, side, author = "", "text", ""
    pieces = _STRUCTURE.split(text)
    for tag, written, following in zip(map(str.lower, pieces[1::3]), pieces[2::3], pieces[3::3], strict=True):
        attributes = {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(written)}
        named = next((attributes[key] for key in ("system", "translator", "refid", "sysid") if key in attributes), "")
        if tag == "doc":
            document, author = attributes.get("docid") or attributes.get("id", ""), named or author
        elif tag[:3] in _SIDES:
            side, author = _SIDES[tag[:3]], named
        elif tag == "seg" and "id" in attributes:
            key, column = f"{document} {attributes['id']}".strip(), f"{side}: {author}" if author else side
            if column in rows.get(key, ()):  # Numbering that starts again.
                key = f"{key} ({len(rows)})"
            rows.setdefault(key, {"id": key})[column] = "" if written.endswith("/") else _plain(following)
    return list(rows.values())


def _subtitles(text: str) -> Records:
    """A cue's words run from its time codes to the next empty line. In SubStation they are a line's last field."""
    if text.lstrip().startswith("[Script Info]"):
        cues = [re.sub(r"\\[Nnh]", " ", cue) for cue in re.findall(_DIALOGUE, text, re.MULTILINE)]
    else:
        cues = [re.split(r"\n[ \t]*\n", cue)[0] for cue in re.split(_TIME_CODES, text, flags=re.MULTILINE)[1:]]
    return [{"text": _plain(re.sub(r"\{\\[^{}]*\}", "", cue))} for cue in cues]


def _log(text: str) -> Records:
    """fairseq writes the Source, Target, Hypothesis and Detokenized hypothesis of each sentence, out of order."""
    found: dict[int, dict[str, str]] = {}
    for letter, number, rest in re.findall(_LOG_LINE, _COLOUR.sub("", text), re.MULTILINE):
        sentence = rest.partition("\t")[2] if letter in "HD" else rest  # Those two begin with a score.
        found.setdefault(int(number), {}).setdefault(letter, sentence)  # The first of an n-best list is the best.
    names = {"S": "source", "T": "reference", "H": "hypothesis", "D": "hypothesis"}
    return [
        {"id": str(number)} | {name: lines[letter] for letter, name in names.items() if letter in lines}
        for number, lines in sorted(found.items())
    ]


def _plain(marked_up: str) -> str:
    spaced = re.sub(r"(?i)<br ?/?>", " ", marked_up)
    return " ".join(html.unescape(re.sub(r"<!\[CDATA\[|\]\]>|</?[A-Za-z][^<>]*>|<[\d:.]+>", "", spaced)).split())
