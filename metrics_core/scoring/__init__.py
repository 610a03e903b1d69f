"""From strings and a convention to a result, by way of the definitions in `metrics`.

A module with a metric's name holds its public functions and their results. `settings` and `presets` are the
conventions, and `catalogue` is the table of metrics. `clip_table`, `lcs` and `alignment` write out one sentence's
working.
"""
