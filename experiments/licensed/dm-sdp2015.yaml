# NOT RUN: the settings are a starting point.
# DM of SemEval 2015 Task 18 (LDC2016T10). Hold out section 20 of the training file as dev.
framework: dm
train: sdp/sdp2015/train.dm.sdp
dev: sdp/sdp2015/dev.dm.sdp
test: sdp/sdp2015/test.id.dm.sdp
encoder: FacebookAI/roberta-base
encoder_learning_rate: 0.00008
learning_rate: 0.001
epochs: 10
