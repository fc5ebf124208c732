# PSD on the only open sentences there are: it trains on 89 of the Wall Street Journal, and is
# tested on 100 of The Little Prince. That shows that it trains; it does not make a useful parser.
framework: psd
train: sdp/wsj-sample/psd.sdp.xz
test: mrp/little-prince/psd.mrp.xz
encoder: sentence-transformers/all-MiniLM-L6-v2
epochs: 40
batch_size: 200
