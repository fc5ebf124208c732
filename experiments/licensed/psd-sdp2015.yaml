# NOT RUN: the settings are a starting point.
# PSD of SemEval 2015 Task 18 (LDC2016T10). Hold out section 20 of the training file as dev.
framework: psd
train: sdp/sdp2015/train.psd.sdp
dev: sdp/sdp2015/dev.psd.sdp
test: sdp/sdp2015/test.id.psd.sdp
encoder: FacebookAI/roberta-base
encoder_learning_rate: 0.00008
learning_rate: 0.001
epochs: 10
