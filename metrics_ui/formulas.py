"""Formulas in LaTeX: in symbols, then with the learner's numbers, then the value. No typed text goes in them."""

from metrics_core.embeddings.vectors import WordVectors
from metrics_ui.formats import latex

WORD2VEC = (
    r"h = \frac{1}{C} \sum_{c} W_c, \quad u_j = h \cdot W'_j",
    r"L_{\mathrm{softmax}} = -\ln \frac{e^{u_o}}{\sum_j e^{u_j}}",
    r"L_{\mathrm{neg}} = -\ln \sigma(u_o) - \sum_{k} \ln \sigma(-u_k)",
)
ANALOGY = r"\arg\max_{w} \cos(w,\ \hat a - \hat b + \hat c)"
CLASSIFIER = r"P(+) = \sigma\Big(b + \theta \cdot \frac{1}{n} \sum_{i} \hat e_{w_i}\Big)"


def worked(name: str, *sides: str) -> str:
    """One side to a line, so that it fits a phone."""
    return r"\begin{aligned}" + name + r" \\[0.3em] ".join(f"&= {side}" for side in sides) + r"\end{aligned}"


def cosine(table: WordVectors, a: str, b: str) -> list[str]:
    u, v = table[a], table[b]
    filled = rf"\frac{{{latex(float(u @ v))}}}{{{latex(float(u @ u) ** 0.5)} \times {latex(float(v @ v) ** 0.5)}}}"
    return [
        r"e_w = x_w E",
        worked(r"\cos(a, b)", r"\frac{a \cdot b}{|a|\,|b|}", f"{filled} = {latex(table.similarity(a, b))}"),
    ]
