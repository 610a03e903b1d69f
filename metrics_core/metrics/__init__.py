"""The metrics as their papers define them, one to a lesson. Each file begins with its definition.

Read clipping, brevity_penalty and bleu; then rouge, rouge_n, rouge_l and the other variants; then chrf.
A function that takes arrays works on each entry, so it scores one sentence and a million lines alike.
"""
