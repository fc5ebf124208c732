# Sixteen made-up, model-labelled sentences: enough to see training and parsing work, no more.
framework: eud
train: tiny.conllu
dev: tiny.conllu
epochs: 30
batch_size: 100
score_every: 10
