"""Formulas in LaTeX: in symbols, then with the learner's numbers, then the value. No typed text goes in them."""



def worked(name: str, *sides: str) -> str:
    """One side to a line, so that it fits a phone."""
    return r"\begin{aligned}" + name + r" \\[0.3em] ".join(f"&= {side}" for side in sides) + r"\end{aligned}"
