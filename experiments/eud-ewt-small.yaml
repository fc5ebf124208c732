# Enhanced UD on the English Web Treebank, with a 6-layer encoder.
framework: eud
train: ud/en_ewt/train.conllu.xz
dev: ud/en_ewt/dev.conllu.xz
test: ud/en_ewt/test.conllu.xz
encoder: sentence-transformers/all-MiniLM-L6-v2
lookahead: true
epochs: 10
score_every: 5
