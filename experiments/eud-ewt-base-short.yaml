# A short run with a base-size encoder, for the benchmark to time. It is not tuned for accuracy.
framework: eud
train: ud/en_ewt/train.conllu.xz
dev: ud/en_ewt/dev.conllu.xz
test: ud/en_ewt/test.conllu.xz
encoder: FacebookAI/roberta-base
lookahead: true
epochs: 1
batch_size: 500
encoder_learning_rate: 0.00008
