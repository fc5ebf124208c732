# UCCA on the English Wikipedia corpus (version 1.2), with a 6-layer encoder.
framework: ucca
train: ucca/en-wiki.tar.xz/en-wiki/sentences/train
dev: ucca/en-wiki.tar.xz/en-wiki/sentences/dev
test: ucca/en-wiki.tar.xz/en-wiki/sentences/test
encoder: sentence-transformers/all-MiniLM-L6-v2
lookahead: true
epochs: 14
word_dropout: 0.08
dropout: 0.3
score_every: 7
