# EDS on the Redwoods treebank, with a 12-layer encoder.
framework: eds
train: eds/redwoods/train.eds.xz
dev: eds/redwoods/dev.eds.xz
test: eds/redwoods/test.eds.xz
encoder: sentence-transformers/all-MiniLM-L12-v2
lookahead: true
epochs: 5
score_every: 5
