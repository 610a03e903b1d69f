"""The probability of a sentence."""
