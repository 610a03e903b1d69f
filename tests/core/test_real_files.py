"""Files as systems really write them."""

import io
import json
import os
import random
import struct
import subprocess
import sys
from functools import partial
from pathlib import Path

import openpyxl
import pytest

import metrics_core as mc
from metrics_core.tools.files.aligned import read_aligned
from metrics_core.tools.files.sources import Picks
from metrics_core.tools.files.text import File
from metrics_core.tools.files.vectors import read_vectors
from metrics_core.tools.files.workbooks import read_sheets

OURS, THEIRS = ["dogs bark at night", "R&D costs < 5"], ["rain fell all day", "owls hoot"]


def read(systems, references=None, **picks):
    sides = (
        [File(name, data.encode() if isinstance(data, str) else data) for name, data in side.items()]
        for side in (systems, references or {})
    )
    return read_aligned(*sides, Picks(**picks))


def sides(texts):
    return list(texts.systems.values()), list(texts.references.values())


def sgm(kind, lines):
    segments = "".join(f'<seg id="{number}">{line}</seg>\n' for number, line in enumerate(lines, 1))
    return f'<{kind} setid="t" srclang="de">\n<DOC sysid=x docid="d1">\n<p>\n{segments}</p>\n</DOC>\n</{kind}>\n'


def srt(lines, start="", mark=","):
    cues = (f"{n}\n00:00:0{n}{mark}000 --> 00:00:0{n}{mark}900\n<i>{line}</i>\n\n" for n, line in enumerate(lines, 1))
    return start + "".join(cues).replace("bark at", "bark\nat")


def substation(lines):
    cues = "".join(f"Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{{\\i1}}{line}\n" for line in lines)
    return "[Script Info]\nTitle: t\n\n[Events]\n" + cues.replace("bark at", "bark\\Nat")


WRAPPED = {
    "sgm": (sgm("tstset", OURS), sgm("refset", THEIRS)),
    "sgm.txt": (sgm("refset", OURS).replace("&", "&amp;"), sgm("refset", THEIRS)),
    "srt": (srt(OURS).replace("\n", "\r\n").encode("utf-16"), srt(THEIRS)),
    "mac.srt": (srt(OURS).replace("\n", "\r"), srt(THEIRS)),
    "vtt": (srt(OURS, "WEBVTT\n\nNOTE by hand\n\n", "."), "\n".join(THEIRS)),
    "kaldi": (f"utt2 {OURS[0]}\nutt1 {OURS[1]}\n", f"utt1 {THEIRS[1]}\nutt2 {THEIRS[0]}\n"),
    "trn": (f"{OURS[0]} (ann_2)\n{OURS[1]} (bo_1)\n", f"{THEIRS[1]} (bo_1)\r\n{THEIRS[0]} (ann_2)\r\n"),
    "ass": (substation(OURS), substation(THEIRS)),
    "txt": (f"utt2\t{OURS[0]}\nutt1\t{OURS[1]}\n", f"utt1\t{THEIRS[1]}\nutt2\t{THEIRS[0]}\n"),
}


@pytest.mark.parametrize("suffix", WRAPPED)
def test_only_the_sentences_are_scored(suffix):
    texts = read({f"a.{suffix}": WRAPPED[suffix][0]}, {f"b.{suffix}": WRAPPED[suffix][1]})
    assert sides(texts) == ([OURS], [THEIRS]) and f"a.{suffix}" in str(texts.notices[0])
    scores = mc.corpus_scores(["bleu", "rouge1"], *texts.systems.values(), texts.references_by_line)
    assert [result.score for result in scores.values()] == [0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "Q1 sales rose\nQ2 sales fell",
        "COVID-19 spread\nH5N1 did not",
        "1990s music\n1980s films",
        "2024-03-01 rain\n2024-03-02 snow",
        "1 egg\n2 cups of flour",
        "utt1 a\nplain words",
        "Smith (2019)\nKim (2020)",
        "mp3 files\nmp4 files",
    ],
)
def test_a_word_of_the_sentence_is_not_taken_for_an_id(text):
    assert sides(read({"a": text}, {"b": text}))[0] == [text.split("\n")]


def test_an_id_alone_is_an_empty_output():
    texts = read({"a": "1089-134686-0001\n1089-134686-0000 a"}, {"b": "1089-134686-0000 x\n1089-134686-0001 y"})
    assert sides(texts) == ([["", "a"]], [["y", "x"]])


WMT = """<?xml version='1.0' encoding='utf-8'?>
<dataset id="t"><doc id="d1" origlang="de">
  <src lang="de"><p><seg id="1">Hunde</seg><seg id="2">Eulen</seg></p></src>
  <ref lang="en" translator="A"><p><seg id="1">dogs</seg><seg id="2">owls</seg></p></ref>
  <ref lang="en" translator="B"><p><seg id="1">hounds</seg><seg id="2"/></p></ref>
  <hyp system="Mine"><p><seg id="1">"dogs</seg><seg id="2">it&apos;s owls</seg></p></hyp>
</doc></dataset>"""
LOG = """2024-03-01 | INFO | fairseq_cli.generate | {'beam': 5, "x
S-10\tEulen
T-10\towls
H-10\t-0.31\tow@@ l
D-10\t-0.31\towl
P-10\t-0.1 -0.2
S-2\tHunde
T-2\tdogs
H-2\t-0.5\tdo@@ g
D-2\t-0.5\tdog
H-2\t-0.9\tcat
D-2\t-0.9\tcat
Generate test with beam=5: BLEU4 = 1.0
"""


def test_wmt_xml_gives_each_translator_and_system():
    references = [["dogs", "owls"], ["hounds", ""]]
    assert sides(read({"wmt.xml": WMT})) == ([['"dogs', "it's owls"]], references)
    assert sides(read({"a.txt": "a\nb"}, {"wmt.xml": WMT})) == ([["a", "b"]], references)


def test_a_fairseq_log_is_put_back_in_order():
    assert sides(read({"generate-test.txt": LOG})) == ([["dog", "owl"]], [["dogs", "owls"]])
    assert sides(read({"out": LOG}, {"ref": "a\nb"})) == ([["dog", "owl"]], [["a", "b"]])
    coloured = "".join(f"\x1b[32m{line}\x1b[0m\n" for line in LOG.splitlines())
    assert sides(read({"out": coloured})) == ([["dog", "owl"]], [["dogs", "owls"]])


def captions(*pairs):
    return [{"id": at, "image_id": image, "caption": text} for at, (image, text) in enumerate(pairs)]


@pytest.mark.parametrize("seed", range(3))
def test_rows_with_ids_are_joined_by_them(seed):
    pairs = [(image, f"bird {image} on wire {image * 7}") for image in range(20)]
    shuffled = random.Random(seed).sample(pairs, len(pairs))
    table = "image_id,caption\n" + "".join(f"{image}.0,{text}\n,\n" for image, text in shuffled)
    for references in ({"b.json": json.dumps(captions(*shuffled))}, {"b.csv": table}):
        texts = read({"a.json": json.dumps(captions(*pairs))}, references)
        assert mc.corpus_bleu(*texts.systems.values(), texts.references_by_line).score == 1
        assert "paired by “image_id”" in str(texts.notices[0])


def test_cocos_annotations_give_several_references():
    annotations = captions((7, "a kite"), (3, "a bus"), (7, "one kite"), (9, "a cat"))
    coco = json.dumps({"info": {"year": 1}, "images": [{"id": 7}], "annotations": annotations}, indent=1)
    texts = read(
        {"a.json": '[{"image_id": 3, "caption": "bus"}, {"image_id": 7, "caption": "kite"}]'}, {"c.json": coco}
    )
    assert sides(texts) == ([["bus", "kite"]], [["a bus", "a kite"], ["", "one kite"]])
    assert "no output: 1 of 3" in str(texts.notices[-1])


def test_tables_that_each_hold_the_references_share_them():
    texts = read({"a.csv": "id,hyp,ref\n1,a,x\n2,b,y", "b.csv": "id,hyp,ref\n2,d,y\n1,c,x"})
    assert sides(texts) == ([["a", "b"], ["c", "d"]], [["x", "y"]])
    assert sides(read({"a.txt": "a", "b.csv": "hyp,ref\nb,x"})) == ([["a"], ["b"]], [["x"]])


def test_a_table_for_one_side_need_not_name_it():
    assert sides(read({"a.csv": "image_id;caption\n1;a, b\n2;c"}, {"b.txt": "x\ny"})) == ([["a, b", "c"]], [["x", "y"]])


def test_ids_in_the_same_order_may_repeat():
    assert sides(read({"a.csv": "id,hyp\n1,a\n1,b"}, {"b.csv": "id,ref\n1,x\n1,y"})) == ([["a", "b"]], [["x", "y"]])


@pytest.mark.parametrize(
    ("systems", "references", "cause"),
    [
        ({"a.txt": '"Stop, he said.\nWell, no, thanks.\n'}, {}, "Now add references"),
        ({"b.sgm": sgm("refset", THEIRS)}, {}, "references but no system’s outputs"),
        ({"a.json": '{"annotations": [{"image_id": 1, "caption": "a dog"}]}'}, {}, "outputs or references but not"),
        ({"a.csv": f"hyp,ref\na,['{'a ' * 600_000}']"}, {}, "holds structures"),
        ({"a.txt": "a", "b.txt": "b"}, {}, "Now add references"),
        ({"a.srt": srt(OURS)}, {"b.srt": srt(["a", "b", "c"])}, "has 2 subtitles but b.srt has 3"),
        ({"a": "a"}, {"b.csv": "id,text,highlights\n1,the whole article,its gist"}, "No column of b.csv"),
        ({"a.tmx": "<tmx><tu><tuv><seg>a</seg></tuv></tu></tmx>"}, {"b": "a"}, "is markup"),
        (
            {"a.csv": "hyp,ref\na,x\nb,y", "b.csv": "hyp,ref\na,x\nb,z"},
            {},
            "different references, first for sentence 2",
        ),
        ({"a.csv": "id,hyp\n0,a\n1,b"}, {"b.csv": "id,ref\n1,a\n2,b"}, "b.csv has no row whose “id” is “0”"),
        ({"a.csv": "id,hyp\n1,a", "c.csv": "id,hyp\n1,a\n2,b"}, {"b.csv": "id,ref\n1,a\n2,b"}, "a.csv has no row"),
        ({"a.csv": "id,hyp\n1,a\n1,b"}, {"b.csv": "id,ref\n1,a\n2,b"}, "several outputs"),
        ({"a.csv": "id,hyp\n2,a\n1,b", "c.txt": "a\nb"}, {"b.csv": "id,ref\n1,a\n2,b"}, "c.txt has no IDs"),
        ({"a.txt": "눈이 왔다\n비가 온다".encode()[:-1]}, {"b": "a\nb"}, "line 2 holds a broken character"),
    ],
)
def test_the_real_cause_is_named(systems, references, cause):
    with pytest.raises(mc.InputError, match=cause):
        read(systems, references)


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [("오늘 아침에 눈이 내렸다", "cp949", "CP949"), ("Café crème à Noël, déjà", "cp1252", "Windows-1252")],
)
def test_a_guessed_encoding_is_shown_with_some_of_its_text(text, encoding, name):
    [found] = read({"a.txt": text.encode(encoding)}, {"b.txt": text}).notices
    assert f"a.txt was read as {name}, which gives “{text}”" in str(found)


def test_a_workbook_from_libreoffice():
    texts = mc.read_test_set([Path(__file__).with_name("samples") / "libreoffice.xlsx"])
    assert sides(texts) == (
        [["눈이 많이 왔다", "rain fell", "", "7%"]],
        [["dogs bark\nowls hoot", "1.50", "TRUE", "2024-03-01"]],
    )


def test_a_stray_cell_and_stray_formatting_are_no_part_of_the_table():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["candidate", "reference"], ["a", "b"]):
        book.active.append(row)
    book.active.cell(200_000, 2_001, "x")
    book.active.cell(2**20, 1).number_format = "0.00"
    book.save(data)
    assert sides(read({"a.xlsx": data.getvalue()})) == ([["a"]], [["b"]])


def test_the_gaps_in_a_workbook_take_no_room():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["candidate", "reference"], ["a", "b"]):
        book.active.append(row)
    for number in range(1, 400):
        book.active.cell(number, 16_384).number_format = "0.00"
        book.create_sheet(f"notes{number}").cell(1_000_000, 1, "x")
    book.save(data)
    assert read_sheets(File("a.xlsx", data.getvalue()))["notes7"] == {999_999: ["x"]}
    assert sides(read({"a.xlsx": data.getvalue()})) == ([["a"]], [["b"]])


def test_any_number_of_blank_lines_may_come_first():
    texts = read({"a.csv": "\r\n" * 50_000 + "candidate;reference\na;b\n"})
    assert sides(texts) == ([["a"]], [["b"]]) and texts.line_numbers == [50_002]


VECTORS = {"눈사람".encode(): [0.5, -2.0], "한국어".encode()[:-1]: [1.0, 0.25]}
BINARY = [word + b" " + struct.pack("<2f", *numbers) for word, numbers in VECTORS.items()]
WRITTEN = [b"%s %f %f" % (word, *numbers) for word, numbers in VECTORS.items()]


@pytest.mark.parametrize("body", [b"\n".join(BINARY) + b"\n", b"".join(BINARY), b"\n".join(WRITTEN)])
def test_word2vec_files_load_although_a_word_is_cut(body):
    found = read_vectors(File("v", b"2 2\n" + body))
    assert list(found.vocabulary) == ["눈사람", "한국\ufffd"] and found.vectors.tolist() == list(VECTORS.values())


@pytest.mark.parametrize(
    ("data", "cause"), [(b"2 2\n" + b"".join(BINARY)[:-1], "cut short"), (bytes(range(256)), "neither vectors")]
)
def test_other_binary_files_are_refused_as_such(data, cause):
    with pytest.raises(mc.InputError, match=cause):
        read_vectors(File("v", data))


def command(folder, *arguments, **more):
    for name in ("out.txt", os.fsdecode("결과.txt".encode("cp949"))):
        (folder / name).write_text("dogs bark\n" * 300)
    words = [sys.executable, "-Bc", "from metrics_ui.cli import main; main()", *arguments, "-m", "bleu"]
    more = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | more
    return subprocess.run(words, cwd=folder, text=True, check=False, **more)


def test_only_the_command_names_the_option_that_answers_a_question(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\na,b\n")
    assert command(tmp_path, "score", "t.csv", "out.txt").stderr.endswith("2 “y”. (--candidate-column)\n")
    with pytest.raises(mc.InputError, match=r"2 “y”\.$"):
        mc.read_test_set([tmp_path / "t.csv"], [tmp_path / "out.txt"])


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full, and any bytes in a file's name.")
def test_the_command_on_a_full_disk_and_with_a_name_in_cp949(tmp_path):
    import resource

    small_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2_000, 2_000))
    cut = command(tmp_path, "score", "out.txt", "out.txt", "-o", "lines.csv", preexec_fn=small_disk)
    assert cut.stderr.startswith("Error: lines.csv cannot be written") and not (tmp_path / "lines.csv").exists()
    cut = command(tmp_path, "score", "out.txt", "out.txt", "-o", "lines.xlsx", preexec_fn=small_disk)
    assert cut.stderr.startswith("Error: The workbook cannot be made") and "Traceback" not in cut.stderr
    with Path("/dev/full").open("w") as full:
        failed = command(tmp_path, "score", "out.txt", "out.txt", stdout=full)
    assert failed.returncode == 1 and failed.stderr.count("\n") == 1 and "No space left" in failed.stderr
    named = command(tmp_path, "compare", "out.txt", "결과.txt".encode("cp949"), "-r", "out.txt")
    assert named.returncode == 0 and "\ufffd.txt" in named.stdout
