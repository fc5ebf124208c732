# NOT RUN: the settings are a starting point.
# The MRP shared tasks' data. Name the framework and its files on the command line, as in
# framework=eds train=mrp/eds/train.mrp dev=mrp/eds/dev.mrp
framework: ucca
train: mrp/ucca/train.mrp
dev: mrp/ucca/dev.mrp
metric: mrp
encoder: FacebookAI/roberta-base
encoder_learning_rate: 0.00008
learning_rate: 0.001
epochs: 15
