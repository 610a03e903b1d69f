"""Simulated students. They read a question's text and do their own arithmetic, and import nothing from the product.

Each rounds every line to some digits, takes one of several routes, and may make one typical mistake.
"""

import math
import random
import re
from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import combinations, pairwise


@dataclass
class Student:
    draw: random.Random
    digits: int
    mistake: str = ""
    counts_decimals: bool = False
    """Takes "three digits" for three decimal places, unless that leaves fewer than two significant ones."""

    def _rounded(self, value):
        exact = Decimal(f"{float(value):.12g}")
        place = exact.adjusted() - self.digits + 1
        if self.counts_decimals and exact.adjusted() > -self.digits:
            place = -self.digits
        return exact.quantize(Decimal(1).scaleb(place), ROUND_HALF_UP)

    def line(self, value):
        """Writes a number down, and goes on from what was written."""
        return float(self._rounded(value))

    def text(self, value):
        return value if isinstance(value, str) else str(value if isinstance(value, int) else self._rounded(value))

    def makes(self, mistake):
        return self.mistake == mistake

    def route(self, *names):
        return self.draw.choice(names)

    def product(self, factors):
        result = factors[0]
        for factor in factors[1:]:
            result = self.line(result * factor)
        return result

    def solve(self, question):
        """From a question as an assignment file has it, to the answers for the worksheet's boxes."""
        solver = SOLVERS["rouge" if question["topic"].startswith("rouge") else question["topic"]]
        texts = question["candidate"], question["references"]
        answers = solver(self, *texts, topic=question["topic"], **question.get("settings", {}))
        return {step: self.text(value) for step, value in answers.items()}


def ngrams(text, n):
    words = text.split()
    return Counter(tuple(words[at : at + n]) for at in range(len(words) - n + 1))


def length_of_reference(student, c, references):
    lengths = [len(reference.split()) for reference in references]
    if student.makes("shortest_reference"):
        return min(lengths)
    return min(lengths, key=lambda r: (abs(r - c), -r if student.makes("longer_on_tie") else r))


def precisions(student, candidate, references, max_order, **_):
    found = {}
    for n in range(1, max_order + 1):
        counts, matches = ngrams(candidate, n), 0
        for gram, count in counts.items():
            in_references = [ngrams(reference, n)[gram] for reference in references]
            ceiling = sum(in_references) if student.makes("summed_references") else max(in_references)
            if student.makes("distinct_ngrams_only"):
                matches += ceiling > 0
            else:
                matches += count if student.makes("no_clipping") and ceiling else min(count, ceiling)
        total = len(counts) if student.makes("distinct_ngrams_only") else counts.total()
        if student.makes("divided_by_reference_length"):
            total = length_of_reference(student, len(candidate.split()), references) - n + 1
        found[f"p{n}"] = student.line(matches / total)
    return found


def brevity_penalty(student, candidate, references, **_):
    c = len(candidate.split())
    r = length_of_reference(student, c, references)
    ratio = c / r if student.makes("inverted_brevity_penalty") else r / c
    exponent = student.line(
        1 - (student.line(ratio) if student.route("ratio first", "at once") != "at once" else ratio)
    )
    applies = c < r and not student.makes("no_brevity_penalty")
    return {"c": c, "r": r, "bp": student.line(math.exp(exponent)) if applies else 1}


def geometric_mean(student, ps):
    line, n = student.line, 1 if student.makes("no_root") else len(ps)
    if student.makes("arithmetic_mean"):
        return line(line(sum(ps)) / n)
    route = student.route("product, root", "roots, product", "weighted logs", "summed logs")
    log = {"log_base_10": math.log10, "no_logarithm": float}.get(student.mistake, math.log)
    if log is math.log and not student.makes("forgot_exp"):
        if route == "product, root":
            return line(student.product(ps) ** (1 / n))
        if route == "roots, product":
            return student.product([line(p ** (1 / n)) for p in ps])
    logs = [line(log(p)) for p in ps]
    exponent = line(sum(line(x / n) for x in logs) if route == "weighted logs" else line(sum(logs)) / n)
    return exponent if student.makes("forgot_exp") else line(math.exp(exponent))


def bleu(student, candidate, references, max_order, **_):
    ps = precisions(student, candidate, references, max_order)
    bp = brevity_penalty(student, candidate, references)["bp"]
    return {**ps, "bp": bp, "bleu": bp * geometric_mean(student, list(ps.values()))}


def longest_common(x, y, with_gaps):
    table = Counter()
    for i, a in enumerate(x):
        for j, b in enumerate(y):
            table[i, j] = table[i - 1, j - 1] + 1 if a == b else max(table[i - 1, j], table[i, j - 1]) * with_gaps
    return max(table.values())


def rouge(student, candidate, references, topic, beta=1):
    line, n = student.line, 1 if topic == "rougeL" else int(topic[-1])
    ours, theirs = ngrams(candidate, n), ngrams(references[0], n)
    if topic == "rougeL":
        with_gaps = not student.makes("substring_not_subsequence")
        step, overlap = "lcs", longest_common(candidate.split(), references[0].split(), with_gaps)
    elif student.makes("no_clipping"):
        step, overlap = "overlap", sum(count for gram, count in ours.items() if gram in theirs)
    else:
        step, overlap = "overlap", (ours & theirs).total()
    p, r = line(overlap / ours.total()), line(overlap / theirs.total())
    if student.makes("swapped_precision_recall"):
        p, r = r, p
    weight = beta if student.makes("beta_not_squared") else beta * beta
    if student.makes("arithmetic_mean"):
        f = line(p + r) / 2
    elif student.route("fraction", "reciprocals") == "fraction":
        f = line((1 + weight) * line(p * r)) / line(r + line(weight * p))
    else:
        f = (1 + weight) / line(line(1 / p) + line(weight / r))
    return {step: overlap, "recall": r, "precision": p, "f_measure": f}


def probability_and_perplexity(student, fractions):
    line, factors = student.line, [student.line(fraction) for fraction in fractions]
    n = 1 if student.makes("no_root") else len(factors)
    if student.makes("added_probabilities"):
        probability = line(sum(factors))
    else:
        by_fractions = student.route("fractions", "decimals") == "fractions"
        probability = line(math.prod(fractions)) if by_fractions else student.product(factors)
    sign = 1 if student.makes("perplexity_not_inverted") else -1
    route = student.route("power", "root of the inverse", "ln", "log2", "sum of logs")
    if student.makes("log_base_10"):
        perplexity = math.exp(line(-line(math.log10(probability)) / n))
    elif student.makes("forgot_exp"):
        perplexity = -line(math.log(probability)) / n
    elif route == "power":
        perplexity = probability ** (sign / n)
    elif route == "root of the inverse":
        perplexity = line(probability**sign) ** (1 / n)
    elif route == "sum of logs" and not student.makes("added_probabilities"):
        perplexity = math.exp(line(sign * line(sum(line(math.log(factor)) for factor in factors)) / n))
    else:
        base = 2 if route == "log2" else math.e
        perplexity = base ** line(sign * line(math.log(probability, base)) / n)
    return probability, perplexity


def chain_rule(student, factors, _, **__):
    probability, perplexity = probability_and_perplexity(student, list(map(Fraction, factors.split())))
    return {"probability": probability, "perplexity": perplexity}


def counted(corpus, words, order):
    padded = ("<s> " * (order - 1) + f"{sentence} </s>" for sentence in corpus)
    return sum(ngrams(sentence, len(words))[tuple(words)] for sentence in padded)


def bigram_perplexity(student, sentence, corpus, **_):
    pairs = list(pairwise(["<s>", *sentence.split(), "</s>"]))
    if student.makes("no_end_symbol"):
        pairs.pop()
    fractions = [Fraction(counted(corpus, pair, 2), counted(corpus, pair[:1], 2)) for pair in pairs]
    probability, perplexity = probability_and_perplexity(student, fractions)
    return {"probability": probability, "n": len(pairs), "perplexity": perplexity}


def conditional(student, ngram, corpus, topic, **_):
    words, tokens = ngram.split(), " ".join(corpus).split()
    below = words[-1:] if student.makes("divided_by_word_count") else words[:-1]
    count, context = counted(corpus, words, len(words)), counted(corpus, below, len(words))
    if student.makes("divided_by_corpus_size"):
        context = len(tokens)
    if topic == "ngram-probability":
        return {"ngram_count": count, "context_count": context, "conditional": count / context}
    size = len(tokens) if student.makes("tokens_as_vocabulary") else len({*tokens, "</s>"})
    added = 1 if student.makes("vocabulary_not_added") else size
    estimate = count / context if student.makes("no_smoothing") else (count + 1) / (context + added)
    return {"context_count": context, "vocabulary_size": size, "conditional": estimate}


def interpolation(student, ngram, corpus, lambdas, **_):
    line, words, tokens = student.line, ngram.split(), " ".join(corpus).split()
    size = len(tokens) + len(corpus) * (not student.makes("other_token_total"))
    shares = [line(tokens.count(words[-1]) / size)]
    for n in range(2, len(words) + 1):
        below = words[-1:] if student.makes("divided_by_word_count") else words[-n:-1]
        shares.append(line(counted(corpus, words[-n:], n) / counted(corpus, below, n)))
    weights = lambdas[::-1] if student.makes("weights_reversed") else lambdas
    if student.makes("weights_ignored"):
        mixed = sum(shares) / len(shares)
    elif student.route("term by term", "at once") == "at once":
        mixed = inner(weights, shares)
    else:
        mixed = sum(line(weight * share) for weight, share in zip(weights, shares, strict=True))
    return {f"estimate{n}": share for n, share in enumerate(shares[:-1], 1)} | {"interpolated": mixed}


def kneser_ney(student, bigram, corpus, discount, **_):
    line, (first, word) = student.line, bigram.split()
    pairs = [pair for sentence in corpus for pair in pairwise(["<s>", *sentence.split(), "</s>"])]
    after, before = [b for a, b in pairs if a == first], [a for a, b in pairs if b == word]
    kept = after.count(word) - discount * (not student.makes("not_discounted"))
    kept = kept if student.makes("count_below_zero") else max(kept, 0)
    kinds = len(after if student.makes("followers_as_tokens") else set(after))
    each = discount / len(after)
    weight = line((line(each) if student.route("each", "all") == "each" else each) * kinds)
    above = {
        "plain_unigram": before,
        "continuations_as_tokens": before,
        "followers_for_predecessors": {b for a, b in pairs if a == word},
    }.get(student.mistake, set(before))
    below = {
        "plain_unigram": pairs,
        "pairs_as_tokens": pairs,
        "pairs_without_symbols": {(a, b) for a, b in pairs if a != "<s>" and b != "</s>"},
    }.get(student.mistake, set(pairs))
    continuation = line(len(above) / len(below))
    probability = line(kept / len(after)) + line(weight * continuation)
    return {"backoff_weight": weight, "continuation": continuation, "kneser_ney": probability}


def beam_search(student, width, rows, **_):
    table = {}
    for row in rows:
        prefix, choices = row.replace("<s>", "").split(":")
        table[tuple(prefix.split())] = {word: float(p) for word, p in map(str.split, choices.split(","))}

    def search(width):
        beam = [((), [])]
        while beam[0][0] in table:
            longer = [((*words, w), [*ps, p]) for words, ps in beam for w, p in table[words].items()]
            beam = sorted(longer, key=lambda path: -round(math.prod(path[1]), 9))[:width]
        words, ps = beam[0]
        return " ".join(words), sum(ps) if student.makes("added_probabilities") else student.product(ps)

    output, probability = search({"greedy_not_beam": 1, "no_pruning": 1000}.get(student.mistake, int(width)))
    return {"greedy_probability": search(1)[1], "output": output, "beam_probability": probability}


def levenshtein(a, b, cost=1, edge=1):
    row = [edge * j for j in range(len(b) + 1)]
    for i, x in enumerate(a, 1):
        above, row = row, [edge * i]
        for j, y in enumerate(b):
            row.append(min(above[j] + cost * (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def distance(student, candidate, references, substitution_cost=1, **_):
    a, b = candidate, references[0]
    if student.makes("compared_place_by_place"):
        return {"distance": max(len(a), len(b)) - sum(x == y for x, y in zip(a, b, strict=False))}
    cost = 3 - substitution_cost if student.makes("other_substitution_cost") else substitution_cost
    return {"distance": levenshtein(a, b, cost, edge=int(not student.makes("edges_left_at_zero")))}


def edit_rate(student, edits, length, words):
    rate = edits / (len(words) if student.makes("divided_by_candidate_length") else length)
    return min(rate, 1.0) if student.makes("rate_capped") else rate


def wer(student, candidate, references, **_):
    words, wanted = candidate.split(), references[0].split()
    found = distance(student, words, [wanted])
    return found | {"reference_length": len(wanted), "wer": edit_rate(student, found["distance"], len(wanted), words)}


def ter(student, candidate, references, **_):
    """Tries one phrase that a reference has in every other place, and keeps the best."""
    words, tried = candidate.split(), []
    for reference in references:
        for start, end in combinations(range(len(words) + 1), 2):
            phrase, rest = words[start:end], words[:start] + words[end:]
            for at in range(len(rest) + 1) if f" {' '.join(phrase)} " in f" {reference} " else ():
                tried.append((levenshtein(rest[:at] + phrase + rest[at:], reference.split()), -len(phrase), reference))
    left, minus_length, nearest = min(tried)
    edits = left + (
        -minus_length if student.makes("shift_charged_by_word") else 1 - student.makes("shifts_not_counted")
    )
    if student.makes("no_shifts"):
        edits = levenshtein(words, nearest.split())
    counted = [nearest] if student.makes("nearest_reference_length") else references
    length = sum(len(text.split()) for text in counted) / len(counted)
    return {"edits": edits, "average_length": length, "ter": edit_rate(student, edits, length, words)}


def pairings(words, wanted, groups, used=()):
    """Each as a partner, or None, for every word in turn."""
    if len(used) == len(words):
        yield used
        return
    word = words[len(used)]
    alike = [j for j, other in enumerate(wanted) if j not in used and (word == other or {word, other} in groups)]
    for j in [*alike, None] if len(alike) < words[len(used) :].count(word) else alike:
        yield from pairings(words, wanted, groups, (*used, j))


def meteor(student, candidate, references, synonyms="", **_):
    words, wanted, line = candidate.split(), references[0].split(), student.line
    groups = [] if student.makes("synonyms_ignored") else [set(group.split(", ")) for group in synonyms.split("; ")]
    m, chunks = max(
        (
            (len(own) - own.count(None), sum(j is not None and i != j - 1 for i, j in pairwise([None, *own])))
            for own in pairings(words, wanted, groups)
        ),
        key=lambda counts: (counts[0], -counts[1]),
    )
    if not m:
        return {"word_pairs": 0, "meteor": 0.0}
    p, r = line(m / len(words)), line(m / len(wanted))
    alpha = 0.1 if student.makes("weights_swapped") else 0.5 if student.makes("equal_weights") else 0.9
    f = line(line(p * r) / line(line(alpha * p) + line((1 - alpha) * r)))
    penalty = line(0.5 * line(line(chunks / m) ** (1 if student.makes("no_cube") else 3)))
    score = f * (penalty if student.makes("multiplied_by_penalty") else line(1 - penalty))
    shares = {"precision": p, "recall": r, "f_mean": f}
    return {"word_pairs": m, **shares, "chunks": chunks, "penalty": penalty, "meteor": score}


def bpe(student, word, listed, merges, **_):
    """On strings with a space around every symbol."""
    counts = {w: 1 if student.makes("word_counts_ignored") else int(n) for w, n in map(str.split, listed[0].split(","))}
    rules = []

    def cut(word):
        text = f" {'  '.join(word)} "
        for a, b in rules:
            text = text.replace(f" {a}  {b} ", f" {a}{b} ")
        return text.split()

    for _ in range(merges):
        if not rules or not student.makes("pairs_not_recounted"):
            tally = Counter(pair for w, n in counts.items() for pair in list(pairwise(cut(w))) * n)
        rules.append(next(pair for pair in tally if tally[pair] == max(tally.values())))
        del tally[rules[-1]]
    tokens = cut(word)
    if student.makes("longest_match"):
        tokens = re.findall("|".join([*sorted(map("".join, rules), key=len, reverse=True), "."]), word)
    answers = {f"merge{at}": student.route(" ", " + ", ", ", "").join(pair) for at, pair in enumerate(rules, 1)}
    return answers | {"encoded": " ".join(tokens), "corpus_size": sum(len(cut(w)) * n for w, n in counts.items())}


def top_p(student, threshold, listed, temperature=1, top_k=None, **_):
    line, threshold = student.line, float(threshold)
    ranked = sorted(((float(p), word) for word, p in map(str.split, listed[0].split(","))), reverse=True)
    p = [share for share, _ in ranked][:top_k]
    if temperature != 1 and not student.makes("probabilities_divided_by_t"):
        by_logits = student.route("powers", "logits") == "logits"
        p = [line(math.exp(line(math.log(x)) / temperature) if by_logits else x ** (1 / temperature)) for x in p]
    if temperature != 1 or (top_k and not student.makes("top_k_not_rescaled")):
        p = [line(x / line(sum(p))) for x in p]
    count = next((n for n in range(1, len(p)) if sum(p[:n]) >= threshold - 1e-9), len(p))
    count -= student.makes("crossing_token_dropped")
    mass = line(sum(p[:count]))
    below = threshold if student.makes("divided_by_p") else 1 if student.makes("not_rescaled") else mass
    return {"kept": ", ".join(word for _, word in ranked[:count]), "kept_mass": mass, "rescaled": p[0] / below}


def cosine(student, first, rest, **_):
    line, (a, b) = student.line, ([int(x) for x in text.split()] for text in (first, *rest))
    dot, squares = sum(x * y for x, y in zip(a, b, strict=True)), [sum(x * x for x in v) for v in (a, b)]
    lengths = squares if student.makes("length_not_rooted") else [line(math.sqrt(square)) for square in squares]
    if student.makes("not_normalised"):
        result = dot
    elif student.makes("lengths_added"):
        result = dot / line(sum(lengths))
    elif student.route("product", "one by one") == "product":
        result = dot / line(lengths[0] * lengths[1])
    else:
        result = line(dot / lengths[0]) / lengths[1]
    return {"dot": dot, "length_a": lengths[0], "length_b": lengths[1], "cosine": result}


def training_pairs(student, window, corpus, **_):
    window, neighbours = int(window), []
    for length in (len(sentence.split()) for sentence in corpus):
        neighbours += [(min(at, window), min(length - 1 - at, window)) for at in range(length)]
    if student.makes("edges_ignored"):
        neighbours = [(window, window)] * len(neighbours)
    if student.makes("edges_skipped"):
        neighbours = [sides for sides in neighbours if sides == (window, window)]
    pairs = sum(right if student.makes("one_side_only") else left + right for left, right in neighbours)
    return {"cbow_examples": len(neighbours), "pairs": pairs}


def named_rows(*texts):
    pieces = re.split(r"(\w+) =", " ".join(texts))[1:]
    return {
        name: [[float(number) for number in re.findall(r"-?[\d.]+", row)] for row in rows.split(";")]
        for name, rows in zip(pieces[::2], pieces[1::2], strict=True)
    }


def inner(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def rnn_step(student, first, rest, **_):
    line, given, zs, hs = student.line, named_rows(first, *rest), {}, {}

    def row(name, unit):
        W = given[name]
        return [own[unit] for own in W] if student.makes("matrix_transposed") and len(W) == len(W[0]) else W[unit]

    for unit, bias in enumerate(given["b"][0]):
        new = line(round(inner(row("Wx", unit), given["x"][0]) + bias * (not student.makes("no_bias")), 9))
        old = 0 if student.makes("no_past") else line(round(inner(row("Wh", unit), given["h0"][0]), 9))
        z = zs[f"z{unit + 1}"] = line(round(new + old, 9))
        raised = line(math.exp(2 * z))
        hs[f"h{unit + 1}"] = {
            "no_activation": z,
            "sigmoid_for_tanh": 1 / (1 + math.exp(-z)),
            "tan_for_tanh": math.tan(z),
            "squashed_apart": line(math.tanh(new)) + line(math.tanh(old)),
        }.get(student.mistake, math.tanh(z) if student.route("key", "exp") == "key" else (raised - 1) / (raised + 1))
    return zs | hs


def attention(student, query, rest, score, position=None, **_):
    line, given = student.line, named_rows(f"q = {query}", *rest)
    [q], keys, values = given["q"], given["K"], given["V"]
    seen, root = position or len(keys), line(math.sqrt(len(q)))
    below = root if student.makes("scaled_unasked") else 1
    if score == "scaled-dot":
        wrong = {"not_scaled": 1, "divided_by_d": len(q), "scaled_by_key_count": line(math.sqrt(len(keys)))}
        below = wrong.get(student.mistake, root)
    scores = [line(inner(q, key) / below) for key in keys]
    unmasked = scores if student.makes("no_exp") else [line(math.exp(s)) for s in scores]
    hidden = [int(student.makes("masked_with_zero"))] * (len(keys) - seen)
    exps = unmasked if student.makes("no_mask") else unmasked[:seen] + hidden
    total = line(sum(unmasked if student.makes("masked_after_softmax") else exps))
    weights = [line(raised / total) for raised in exps]
    answers = {"score1": scores[0]} | {f"weight{at + 1}": weight for at, weight in enumerate(weights[:seen])}
    blended = keys if student.makes("keys_blended") and len(keys[0]) == len(values[0]) else values
    for at, column in enumerate(zip(*blended, strict=True), 1):
        context = sum(line(weight * number) for weight, number in zip(weights, column, strict=True))
        if student.route("weights first", "divide last") == "divide last":
            context = line(inner(exps, column)) / total
        wrong = {"plain_average": sum(column[:seen]) / seen, "best_value_only": column[weights.index(max(weights))]}
        answers[f"context{at}"] = wrong.get(student.mistake, context)
    return answers


SOLVERS = {
    "precision": precisions,
    "brevity-penalty": brevity_penalty,
    "bleu": bleu,
    "rouge": rouge,
    "chain-rule": chain_rule,
    "ngram-probability": conditional,
    "add-one": conditional,
    "interpolation": interpolation,
    "kneser-ney": kneser_ney,
    "perplexity": bigram_perplexity,
    "beam-search": beam_search,
    "edit-distance": distance,
    "wer": wer,
    "ter": ter,
    "meteor": meteor,
    "bpe": bpe,
    "top-p": top_p,
    "cosine": cosine,
    "training-pairs": training_pairs,
    "rnn-step": rnn_step,
    "attention": attention,
}

_CLIPPING = "no_clipping summed_references distinct_ngrams_only divided_by_reference_length"
_PENALTY = "no_brevity_penalty inverted_brevity_penalty shortest_reference longer_on_tie"
_F = "swapped_precision_recall arithmetic_mean beta_not_squared"
_PERPLEXITY = "added_probabilities no_root perplexity_not_inverted log_base_10 forgot_exp"
_DISTANCE = "compared_place_by_place other_substitution_cost edges_left_at_zero"
_RATE = "divided_by_candidate_length rate_capped"
MISTAKES = {
    "precision": _CLIPPING,
    "brevity-penalty": _PENALTY,
    "bleu": f"{_CLIPPING} {_PENALTY} log_base_10 arithmetic_mean no_logarithm no_root forgot_exp",
    "rouge-n": f"{_F} no_clipping",
    "rouge-l": f"{_F} substring_not_subsequence",
    "chain-rule": _PERPLEXITY,
    "ngram-probability": "divided_by_word_count divided_by_corpus_size",
    "add-one": "no_smoothing vocabulary_not_added tokens_as_vocabulary",
    "interpolation": "weights_reversed weights_ignored other_token_total divided_by_word_count",
    "kneser-ney": (
        "not_discounted count_below_zero followers_as_tokens plain_unigram continuations_as_tokens "
        "followers_for_predecessors pairs_as_tokens pairs_without_symbols"
    ),
    "perplexity": f"{_PERPLEXITY} no_end_symbol",
    "beam-search": "greedy_not_beam no_pruning added_probabilities",
    "edit-distance": _DISTANCE,
    "wer": f"{_DISTANCE} {_RATE}",
    "ter": f"no_shifts shifts_not_counted shift_charged_by_word nearest_reference_length {_RATE}",
    "meteor": "synonyms_ignored weights_swapped equal_weights no_cube multiplied_by_penalty",
    "bpe": "word_counts_ignored pairs_not_recounted longest_match",
    "top-p": "crossing_token_dropped divided_by_p not_rescaled top_k_not_rescaled probabilities_divided_by_t",
    "cosine": "length_not_rooted not_normalised lengths_added",
    "training-pairs": "one_side_only edges_ignored edges_skipped",
    "rnn-step": "no_bias no_past matrix_transposed no_activation sigmoid_for_tanh tan_for_tanh squashed_apart",
    "attention": (
        "not_scaled divided_by_d scaled_by_key_count scaled_unasked no_exp no_mask masked_with_zero "
        "masked_after_softmax plain_average best_value_only keys_blended"
    ),
}


def careful(question, mistake=""):
    """The answers of someone who keeps twelve digits."""
    return Student(random.Random(0), 12, mistake).solve(question)


def final(answers):
    return dict([list(answers.items())[-1]])


def mistakes_that_show(topic, question, choose=dict):
    """Those that change one of the chosen answers to this question."""

    def answers(mistake):
        texts = choose(careful(question, mistake)).values()
        return [text if text[-1].isalpha() else f"{float(text):.6g}" for text in texts]

    return [mistake for mistake in MISTAKES[topic].split() if answers(mistake) != answers("")]
