"""Writes the toy parallel corpus and the translator's weights, from a seed: python -m scripts.make_translator"""

import json
import random
from collections.abc import Iterable
from itertools import product

from metrics_core.recurrent.translation_training import train_translator
from metrics_core.recurrent.translator import held_out_bleu
from metrics_ui.paths import ASSETS

SEED, TRAINING, HELD_OUT, WIDTHS = 1, 1600, 100, (1, 2, 3, 4, 5)

# Each with its subject form and its object form: the particle, not the position, says who does what.
BEINGS = {
    "the dog": ("개가", "개를"),
    "the cat": ("고양이가", "고양이를"),
    "the student": ("학생이", "학생을"),
    "the teacher": ("선생님이", "선생님을"),
    "the child": ("아이가", "아이를"),
    "the doctor": ("의사가", "의사를"),
}
THINGS = {"an apple": "사과를", "bread": "빵을", "a book": "책을", "a hat": "모자를"}
ON_BEINGS = {
    ("sees", "saw"): ("본다", "보았다"),
    ("follows", "followed"): ("따라간다", "따라갔다"),
    ("meets", "met"): ("만난다", "만났다"),
}
ON_THINGS = {
    ("buys", "bought"): ("산다", "샀다"),
    ("finds", "found"): ("찾는다", "찾았다"),
    ("sells", "sold"): ("판다", "팔았다"),
}
PLACES = {"": "", "in the park": "공원에서", "at school": "학교에서", "at home": "집에서", "at the market": "시장에서"}
TIMES = [("", "", 0), ("", "", 1), ("every day", "매일", 0), ("yesterday", "어제", 1)]


def all_pairs(draw: random.Random) -> list[tuple[str, str]]:
    objects = [({name: forms[1] for name, forms in BEINGS.items()}, ON_BEINGS), (THINGS, ON_THINGS)]
    pairs = []
    for nouns, verbs in objects:
        for who, what, verb, place, (when, korean_when, past) in product(BEINGS, nouns, verbs, PLACES, TIMES):
            first, second = BEINGS[who][0], nouns[what]
            if draw.random() < 0.25:
                first, second = second, first
            korean = [korean_when, first, PLACES[place], second, verbs[verb][past]]
            if who != what:
                pairs.append(
                    (" ".join(filter(None, korean)), " ".join(filter(None, [who, verb[past], what, place, when])))
                )
    return pairs


def glosses() -> list[tuple[str, str, str]]:
    """Each Korean word, its English, and what its particle or ending says."""
    rows = [(forms[0], name.split()[-1], "subject") for name, forms in BEINGS.items()]
    rows += [(forms[1], name.split()[-1], "object") for name, forms in BEINGS.items()]
    rows += [(word, name.split()[-1], "object") for name, word in THINGS.items()]
    rows += [(word, name.split()[-1], "place") for name, word in PLACES.items() if word]
    rows += [(word, name, "time") for name, word, _ in TIMES if word]
    return rows + [
        (forms[past], names[past], "verb") for names, forms in (ON_BEINGS | ON_THINGS).items() for past in (0, 1)
    ]


def write(name: str, rows: Iterable[tuple[str, ...]]) -> None:
    lines = "".join("\t".join(row) + "\n" for row in rows)
    (ASSETS / "corpora" / f"translation.{name}.tsv").write_text(lines, encoding="utf-8")


def main() -> None:
    draw = random.Random(SEED)
    pairs = draw.sample(all_pairs(draw), TRAINING + HELD_OUT)
    write("training", pairs[:TRAINING])
    write("held-out", pairs[TRAINING:])
    write("glosses", glosses())
    network = train_translator(pairs[:TRAINING], SEED)
    network.save(ASSETS / "translator" / "weights.npz")
    measured = held_out_bleu(network, pairs[TRAINING:], WIDTHS)
    (ASSETS / "translator" / "held-out-bleu.json").write_text(json.dumps(measured) + "\n")
    print(f"loss {network.losses[-1]:.4f}, held-out BLEU by width {measured}")


if __name__ == "__main__":
    main()
