"""Words as vectors.

Read embeddings, then word2vec, analogies and transfer_learning. The other word2vec files run its training.
"""
