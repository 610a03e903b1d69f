"""Formulas in LaTeX: in symbols, then with the learner's numbers, then the value. No typed text goes in them."""

from metrics_core.embeddings.vectors import WordVectors
from metrics_core.language_models.chain_rule import Chain
from metrics_core.language_models.decoding import Search
from metrics_ui.formats import latex

MOST_FACTORS = 8
NGRAM_ESTIMATES = {
    "none": r"P(w \mid h) = \frac{C(h, w)}{C(h)}",
    "add-k": r"P(w \mid h) = \frac{C(h, w) + k}{C(h) + kV}",
    "interpolation": r"P(w \mid h) = \frac{\lambda_0}{V} + \sum_{n} \lambda_n \frac{C(h_n, w)}{C(h_n)}",
    "kneser-ney": r"P(w \mid h) = \frac{\max(C(h, w) - d,\ 0) + d\,N_{1+}(h)\,P_{\mathrm{cont}}(w \mid h')}{C(h)}",
}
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


def chain_rule(chain: Chain, markov: bool = False) -> list[str]:
    values = [latex(factor.ratio or factor.decimal) for factor in chain.factors]
    if len(values) > MOST_FACTORS:
        values[MOST_FACTORS - 2 : -1] = [r"\cdots"]
    count, product = len(chain.factors), latex(chain.probability)
    symbols = r"\prod_{i=1}^{n} P(w_i \mid " + (r"h_i)" if markov else r"w_1 \dots w_{i-1})")
    return [
        worked(r"P(w_1 \dots w_n)", symbols, r" \times ".join(values), product),
        rf"\mathrm{{PP}} = P^{{-1/n}} = ({product})^{{-1/{count}}} = {latex(chain.perplexity)}",
    ]


def search_score(search: Search) -> str:
    best, total = search.best, r"\sum_t \ln P(y_t \mid y_{<t}, x)"
    divisor = {"none": "", "length": "L^A", "gnmt": "((5 + L)/6)^A"}[search.normalization]
    if not divisor:
        return worked(r"\mathrm{score}", total, rf"\ln {latex(best.probability)} = {latex(search.score(best))}")
    filled = divisor.replace("L", str(len(best.tokens))).replace("A", f"{{{latex(search.alpha)}}}")
    symbols = rf"\frac{{{total}}}{{{divisor.replace('A', '{α}')}}}"
    return worked(
        r"\mathrm{score}", symbols, rf"\frac{{{latex(best.log_probability)}}}{{{filled}}} = {latex(search.score(best))}"
    )


def cosine(table: WordVectors, a: str, b: str) -> list[str]:
    u, v = table[a], table[b]
    filled = rf"\frac{{{latex(float(u @ v))}}}{{{latex(float(u @ u) ** 0.5)} \times {latex(float(v @ v) ** 0.5)}}}"
    return [
        r"e_w = x_w E",
        worked(r"\cos(a, b)", r"\frac{a \cdot b}{|a|\,|b|}", f"{filled} = {latex(table.similarity(a, b))}"),
    ]
