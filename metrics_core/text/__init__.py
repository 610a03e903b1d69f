"""From strings to numbered tokens.

Read `ngrams`, then the pattern for a word in `tokenizers`. The rest gives tokens their numbers, many lines at a time.
"""
