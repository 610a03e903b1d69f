"""From strings and a convention to a result, by way of the definitions in `metrics`.

`bleu`, `rouge` and `chrf` hold the public functions and their results. `settings` and `presets` are the conventions,
and `catalogue` is the table of metrics. `clip_table` and `lcs` write out one sentence's working.
"""
