"""Attention: on its own, in the translator, and of a sentence to itself."""
