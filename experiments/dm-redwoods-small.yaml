# DM derived from the Redwoods treebank, with a 6-layer encoder. It is not the official DM.
framework: dm
train: sdp/redwoods-dm-derived/train.sdp.xz
dev: sdp/redwoods-dm-derived/dev.sdp.xz
test: sdp/redwoods-dm-derived/test.sdp.xz
encoder: sentence-transformers/all-MiniLM-L6-v2
epochs: 8
