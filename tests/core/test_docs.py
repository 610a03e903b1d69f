import os
import re
import shutil
import subprocess
import sys

from metrics_core.scoring.catalogue import RULES
from tests.support import ROOT


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name):
    return re.findall(r"```(?:python|toml)\n(.*?)```", page(name), re.DOTALL)


def test_the_python_page_runs(capsys):
    exec("\n".join(blocks("python")), {})
    assert "no_clipping" in capsys.readouterr().out


def test_conventions_names_every_setting_and_each_of_its_options():
    names = {*RULES, *(option for rule in RULES.values() for option in getattr(rule, "options", ()))}
    assert not names - set(re.findall("`([^`\n]+)`", page("conventions")))


VISIT_VARIETY = """
from tests.pages.driver import scenes, visit
assert scenes(visit("variety"))[0]["captions"][0] == "The sentence has 4 different words."
assert "0.5입니다" in scenes(visit("variety", lang="ko", sentence="아니 아니"))[0]["captions"][1]
assert "Only repeating" in visit("variety", attempt="no no no").success[0].value
"""


def test_the_whole_small_lesson_runs_as_it_is_printed(tmp_path):
    for folder in ("assets", "metrics_classes", "metrics_core", "metrics_ui", "pages", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "app.py", tmp_path)
    (tmp_path / "assets/lessons/variety").mkdir()
    files = [f"{folder}/variety.py" for folder in ("metrics_core/text", "metrics_ui/scenes", "pages")]
    files += [f"assets/lessons/variety/{name}.toml" for name in ("en", "ko", "examples", "quiz")]
    for name, text in zip(files, blocks("architecture"), strict=True):
        (tmp_path / name).write_text(text, encoding="utf-8")
    course = tmp_path / "metrics_ui/course.py"
    course.write_text(course.read_text("utf-8").replace('"further": (', '"further": ("variety", '), "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", VISIT_VARIETY], cwd=tmp_path, env=environment, check=True)
