"""How exercises are drafted: the sentences, corpora, tables and vectors that a question might be set on."""
