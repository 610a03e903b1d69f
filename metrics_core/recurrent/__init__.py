"""Recurrent networks, with each backward pass written beside its forward pass.

Read rnn, then vanishing_gradients and translation.
"""
