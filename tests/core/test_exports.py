import io
import shutil
import subprocess

import openpyxl
import pytest

import metrics_core as mc
from metrics_ui import exports
from metrics_ui.i18n import speaking
from metrics_ui.scenes.brevity_penalty import brevity_scene
from metrics_ui.scenes.clipping import clipping_scene
from metrics_ui.scenes.output.by_result import scene_for
from metrics_ui.scenes.output.tables import working_and_result
from tests.support import missing

# p1 = 3/5, p2 = 1/4, and BP = exp(1 − 6/5) = 0.81873.
RESULT = mc.sentence_bleu("the girl mended the cabinet", ["the girl fixed the old cupboard"], preset="cs224n")
TABLE = [["Working", "a", "b", "c"], ["p", "3/5", "−0.25", "7.48×10⁻¹⁶"], ["text", "=1+1", "10:30", "march 5"]]


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
@pytest.mark.parametrize(("kind", "fraction"), [("CSV", "3⁄5"), ("XLSX", "3/5")])
def test_a_spreadsheet_opens_fractions_as_text_and_numbers_as_numbers(kind, fraction, tmp_path):
    if not shutil.which("ssconvert"):
        missing("no ssconvert (Gnumeric) on PATH")
    suffix, write = exports.DOCUMENTS[kind]
    (tmp_path / f"in.{suffix}").write_bytes(write("Title", [("Label", TABLE)]))
    subprocess.run(["ssconvert", f"in.{suffix}", "out.xlsx"], cwd=tmp_path, check=True, capture_output=True)
    *_, numbers, texts = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert numbers == ("p", fraction, -0.25, pytest.approx(7.48e-16, abs=0)) and list(texts) == TABLE[2]


@pytest.mark.parametrize("kind", exports.DOCUMENTS)
def test_every_kind_keeps_the_title_the_labels_and_the_result(kind):
    data = exports.DOCUMENTS[kind][1]("Why clip?", working_and_result(clipping_scene([RESULT])))
    text = str(list(openpyxl.load_workbook(io.BytesIO(data)).active.values)) if kind == "XLSX" else data.decode()
    places = [text.index(label) for label in ("Why clip?", "n = 1", "n = 2", "Result")]
    assert places == sorted(places) and "1/4" in text[places[-1] :].replace("⁄", "/")


def test_a_scene_without_a_table_still_has_its_result():
    label, rows = working_and_result(scene_for(mc.sentence_rouge("a b", "a c", "rougeLsum")))[-1]
    assert label == "Result" and ["F", "0.5"] in rows


def test_the_misprinted_penalties_are_called_wrong():
    rows = [row for _, table in working_and_result(brevity_scene(RESULT)) for row in table]
    misprints = [row[0] for row in rows if "exp(r/c)" in row[0] or "exp(1 − c/r)" in row[0]]
    assert all("wrong" in label for label in misprints) and ["BP", "0.81873"] in rows


def test_korean_latex_names_its_package():
    assert b"kotex" not in exports.latex_document("BLEU", working_and_result(scene_for(RESULT)))
    with speaking("ko"):
        first_line = exports.latex_document("BLEU", working_and_result(scene_for(RESULT))).split(b"\n")[0]
    assert first_line.startswith(b"%") and first_line.endswith(rb"\usepackage{kotex}")


def test_latex_spells_out_greek_letters():
    table = exports.to_latex([["λ₁", "β = 2"], ["η·δ", "Σ Δσ"]])
    assert r"$\lambda$${}_1$ & $\beta$ = 2" in table
    assert r"$\eta$$\cdot$$\delta$ & $\Sigma$ $\Delta$$\sigma$" in table
    alphabet = "".join(chr(code) for code in [*range(0x391, 0x3AA), *range(0x3B1, 0x3CA)] if code != 0x3A2)
    assert exports.to_latex([[alphabet]]).isascii()
