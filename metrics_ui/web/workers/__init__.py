"""Python runs on one core, so a crowded server shares its visitors with more processes: its workers.

The first process, number 0, accepts every connection. usher.py passes on those that belong to another.
"""
