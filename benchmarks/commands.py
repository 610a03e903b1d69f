"""The command as a whole process beside sacrebleu, in CPU time and peak memory: python -m benchmarks.commands"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.corpora import large, reshuffled
from benchmarks.visitors import sentence
from tests.support import ROOT, SHARED, shared_lines

BIN = Path(sys.executable).parent
# A process inherits its parent's peak memory, so a small one in between does the measuring.
MEASURE = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)"""


def run_once(command):
    """As on the day of installing: with Python's bytecode, which pip writes, and no machine code."""
    with tempfile.TemporaryDirectory() as cache:
        words = [sys.executable, "-c", MEASURE, *map(os.fspath, command)]
        settings = os.environ | {"NUMBA_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": ""}
        seconds, kilobytes = subprocess.check_output(words, env=settings).split()
    return float(seconds), int(kilobytes) // 1024


def measure(command, runs):
    return "{:.2f} s, {} MB".format(*min(run_once(command) for _ in range(runs)))


def other_commands(folder):
    ted = [SHARED / f"data/ted.{name}.detok.eng" for name in ("sys1", "sys2", "ref")]
    answers = folder / "answers.csv"
    answers.write_text("Student ID,Q1 p1,Q1 p2,Q1 bp,Q1,Q2\n007,4/5,2/4,1,0.632,2/4\n")
    commands = {
        "compare, five metrics, two systems of 2,445 lines": ["compare", *ted[:2], "-r", ted[2]],
        "explain, 12 words": ["explain", sentence(1), sentence(2)],
        "explain, 300 words": ["explain", sentence(1, 300), sentence(2, 300)],
        "grade, one student": ["grade", ROOT / "tests/core/stored/assignment-v1.json", answers],
    }
    for name, words in commands.items():
        print(f"{name}: {measure([BIN / 'metrics-lab', *words], 3)}")


def main():
    ted = shared_lines("ted.sys1.detok.eng"), shared_lines("ted.ref.detok.eng")
    big = large("candidates"), large("references")
    print("| Lines | `sacrebleu` | `metrics-lab score`, BLEU | Its five usual metrics |\n|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("outputs", "references")]
        for sides in ([side[:1] for side in ted], ted, big, [reshuffled(side, 10) for side in big]):
            for file, lines in zip(files, sides, strict=True):
                file.write_text("\n".join(lines) + "\n", encoding="utf-8")
            count = len(sides[0])
            runs = 7 if count < 10_000 else 1
            ours = measure([BIN / "metrics-lab", "score", *files, "--metrics=bleu", "--preset=sacrebleu"], runs)
            theirs = measure([BIN / "sacrebleu", files[1], "-i", files[0]], runs) if count < 100_000 else "–"
            usual = measure([BIN / "metrics-lab", "score", *files], runs) if count < 100_000 else "–"
            print(f"| {count:,} | {theirs} | {ours} | {usual} |")
        other_commands(Path(folder))


if __name__ == "__main__":
    main()
