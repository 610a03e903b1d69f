"""Plumbing that the rest stands on. None of it is taught."""
