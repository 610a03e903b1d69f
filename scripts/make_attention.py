"""Writes the corpus of short and long sentences, and two translators of it: python -m scripts.make_attention"""

import json
import random

from metrics_core.attending.comparison import bleu_by_length, train_both
from metrics_ui.paths import ASSETS

SEED, TRAINING_PER_LENGTH, HELD_OUT_PER_LENGTH = 1, 240, 30


def glossed(text: str) -> list[tuple[str, str]]:
    return [(korean, english) for korean, english in (pair.split(" ", 1) for pair in text.split(", "))]


PEOPLE = glossed(
    "학생 student, 선생님 teacher, 의사 doctor, 아이 child, 농부 farmer, 화가 painter, 가수 singer, 군인 soldier"
)
QUALITIES = glossed("젊은 young, 친절한 kind, 바쁜 busy, 행복한 happy, 피곤한 tired, 유명한 famous")
# In the Korean order. A slot whose name has two words describes the slot named by its first.
SLOTS = {
    "when": glossed("어제 yesterday, 오늘 today, 월요일에 on monday, 금요일에 on friday, 아침에 in the morning"),
    "who quality": QUALITIES,
    "who": [(korean + ("이" if korean[-1] in "생님인" else "가"), english) for korean, english in PEOPLE],
    "where quality": glossed("조용한 quiet, 붐비는 crowded, 깨끗한 clean, 어두운 dark, 먼 distant"),
    "where": glossed(
        "공원에서 park, 학교에서 school, 시장에서 market, 역에서 station, 항구에서 harbour, 도서관에서 library"
    ),
    "whom quality": QUALITIES,
    "whom": [(korean + "에게", english) for korean, english in PEOPLE],
    "what size": glossed("큰 big, 작은 small, 무거운 heavy, 가벼운 light"),
    "what colour": glossed("빨간 red, 파란 blue, 노란 yellow, 하얀 white, 검은 black"),
    "what": glossed("책을 book, 모자를 hat, 가방을 bag, 상자를 box, 컵을 cup, 의자를 chair, 공을 ball, 시계를 clock"),
    "how": glossed("몰래 secretly, 기꺼이 gladly, 급히 hastily, 마침내 finally, 또 again"),
    "verb": glossed("주었다 gave, 팔았다 sold, 보냈다 sent, 빌려주었다 lent, 돌려주었다 returned, 보여주었다 showed"),
}
ALWAYS = {"who", "what", "verb"}
ENGLISH = [
    ("the", "who quality", "who"),
    ("", "how", "verb"),
    ("a", "what size", "what colour", "what"),
    ("to the", "whom quality", "whom"),
    ("at the", "where quality", "where"),
    ("", "when"),
]


def pair_of(length: int, draw: random.Random) -> tuple[str, str]:
    """A Korean sentence of this many words, and its English."""
    used = set[str]()
    while not used or any(slot.split()[0] not in used for slot in used):
        used = ALWAYS | set(draw.sample(sorted(SLOTS.keys() - ALWAYS), length - len(ALWAYS)))
    words = {slot: draw.choice(choices) for slot, choices in SLOTS.items() if slot in used}
    phrases = [
        [opening, *(words[s][1] for s in slots if s in used)] for opening, *slots in ENGLISH if slots[-1] in used
    ]
    return " ".join(korean for korean, _ in words.values()), " ".join(" ".join(phrase).strip() for phrase in phrases)


def corpus() -> dict[str, list[tuple[str, str]]]:
    """No sentence occurs twice, so none that is held out was trained on."""
    draw, parts = random.Random(SEED), {"training": list[tuple[str, str]](), "held-out": []}
    for length in range(len(ALWAYS), len(SLOTS) + 1):
        pairs = dict[str, str]()
        while len(pairs) < TRAINING_PER_LENGTH + HELD_OUT_PER_LENGTH:
            pairs.update([pair_of(length, draw)])
        shuffled = draw.sample(list(pairs.items()), len(pairs))
        parts["training"] += shuffled[:TRAINING_PER_LENGTH]
        parts["held-out"] += shuffled[TRAINING_PER_LENGTH:]
    return parts


def main() -> None:
    parts, folder = corpus(), ASSETS / "attention"
    for name, part in parts.items():
        lines = "".join(f"{korean}\t{english}\n" for korean, english in part)
        (ASSETS / "corpora" / f"errands.{name}.tsv").write_text(lines, encoding="utf-8")
    roles = {slot.replace(" ", "_"): choices for slot, choices in SLOTS.items() if slot != "whom quality"}
    glosses = "".join(f"{korean}\t{english}\t{role}\n" for role, own in roles.items() for korean, english in own)
    (ASSETS / "corpora" / "errands.glosses.tsv").write_text(glosses, encoding="utf-8")
    networks = train_both(parts["training"], SEED)
    for name, network in networks.items():
        network.save(folder / f"{name}.npz")
    measured = {name: bleu_by_length(network, parts["held-out"]) for name, network in networks.items()}
    (folder / "held-out-bleu.json").write_text(json.dumps(measured) + "\n")
    print(measured)


if __name__ == "__main__":
    main()
