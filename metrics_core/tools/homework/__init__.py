"""Checking a learner’s working, setting exercises and grading a class."""
