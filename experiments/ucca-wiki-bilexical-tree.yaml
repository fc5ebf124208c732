# The baseline for ucca-wiki-small.yaml: the same corpus as bilexical trees, for a tree parser.
# ucca_tree_baseline.py makes these files, trains with this YAML, and scores the result as UCCA.
framework: ud
train: ucca/en-wiki-bilexical-tree/train.conllu
dev: ucca/en-wiki-bilexical-tree/dev.conllu
metric: las
encoder: sentence-transformers/all-MiniLM-L6-v2
lookahead: true
epochs: 8
word_dropout: 0.08
dropout: 0.3
score_every: 8
