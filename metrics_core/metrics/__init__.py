"""The metrics as their papers define them, one to a lesson. Each file begins with its definition.

Read clipping, brevity_penalty and bleu; then rouge, rouge_n, rouge_l and the other variants; then chrf;
then edit_distance and ter; then meteor, word_pairs and bertscore.
A function that takes arrays works on each entry, so it scores one sentence and a million lines alike.
"""
