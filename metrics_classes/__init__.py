"""Classes, their homework and what students hand in. Every call checks the key that it was given.

A teacher starts at `school.School`, and a student at `desk.Desk`. docs/classes.md says what is stored.
"""
