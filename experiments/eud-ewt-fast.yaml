# Enhanced UD for people who parse corpora: two narrow layers, distilled from the built-in model.
framework: eud
train: ud/en_ewt/train.conllu.xz
dev: ud/en_ewt/dev.conllu.xz
test: ud/en_ewt/test.conllu.xz
tags: [upos]

teacher: builtin
unlabelled: eds/redwoods/train.eds.xz  # Only its sentences are read.
exclude: [ud/en_ewt/dev.conllu.xz, ud/en_ewt/test.conllu.xz]

encoder: sentence-transformers/all-MiniLM-L6-v2
encoder_layers: 2
encoder_feed_forward: 256
freeze_embeddings: false
encoder_learning_rate: 0.0006
hidden_size: 128
lookahead: true
dropout: 0.1
epochs: 6
score_every: 3
