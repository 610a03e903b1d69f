"""Fetching and loading pretrained models. No other part of the core touches the network."""
