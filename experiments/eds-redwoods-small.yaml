# EDS on the Redwoods treebank, with a 6-layer encoder.
framework: eds
train: eds/redwoods/train.eds.xz
dev: eds/redwoods/dev.eds.xz
test: eds/redwoods/test.eds.xz
encoder: sentence-transformers/all-MiniLM-L6-v2
epochs: 8
