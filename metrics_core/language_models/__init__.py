"""The probability of a sentence.

Read chain_rule, then smoothing and language_model, then decoding and sampling.
Every model gives only the next token's distribution, as next_token sets out.
"""
