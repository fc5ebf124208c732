# NOT RUN: the settings are a starting point.
# AMR 3.0 (LDC2020T02). Join the files of each split of data/amrs/split into one, with cat.
framework: amr
train: amr/amr-3.0/train.txt
dev: amr/amr-3.0/dev.txt
test: amr/amr-3.0/test.txt
system:
  gazetteer: train
encoder: FacebookAI/roberta-base
encoder_learning_rate: 0.00008
learning_rate: 0.001
epochs: 15
