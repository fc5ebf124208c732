# AMR on The Little Prince (version 3.0), with a 6-layer encoder.
framework: amr
train: amr/little-prince/train.txt.xz
dev: amr/little-prince/dev.txt.xz
test: amr/little-prince/test.txt.xz
encoder: sentence-transformers/all-MiniLM-L6-v2
epochs: 20
batch_size: 400
score_every: 5
