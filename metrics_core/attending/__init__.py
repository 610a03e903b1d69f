"""Attention: on its own, in the translator, and of a sentence to itself.

Read attention, then translation and self_attention.
"""
