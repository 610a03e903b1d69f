"""WordNet for NLTK, from Debian's packages wordnet-base and wordnet-sense-index."""

import shutil
from pathlib import Path

import nltk

from tests.support import missing

DEBIAN = Path("/usr/share/wordnet")


def lend_wordnet(folder):
    """Once loaded, it stays for the rest of the process."""
    if not (DEBIAN / "index.sense").exists():
        missing("wordnet-base and wordnet-sense-index are not installed")
    copy = shutil.copytree(DEBIAN, folder / "corpora" / "wordnet")
    # NLTK wants names for the 45 lexicographers' files, though METEOR never asks for one.
    (copy / "lexnames").write_text("".join(f"{number:02}\tfile{number}\t0\n" for number in range(45)))
    nltk.data.path.append(str(folder))
