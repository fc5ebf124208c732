# DM derived from the Redwoods treebank, with a 12-layer encoder. It is not the official DM.
framework: dm
train: sdp/redwoods-dm-derived/train.sdp.xz
dev: sdp/redwoods-dm-derived/dev.sdp.xz
test: sdp/redwoods-dm-derived/test.sdp.xz
encoder: sentence-transformers/all-MiniLM-L12-v2
lookahead: true
word_dropout: 0.04
epochs: 7
score_every: 7
