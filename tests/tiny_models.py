"""Small encoders and models that need no download."""

import copy
import functools
import zlib

import torch
from hypothesis import given, settings
from parser_graphs import GRAPHS

from graphparse.encoders import Encoder, encoders
from graphparse.network import Scorer
from graphparse.parsing import Parser
from graphparse.parsing.model import Model
from graphparse.tokenization import Tokenizer
from graphparse.training.examples import TrainingSet
from graphparse.transition_systems import make_system


@encoders.register("hashed")
class HashedWords(Encoder):
    """A vector for each word and its position."""

    size = 32

    def __init__(self):
        super().__init__()
        self.table = torch.nn.EmbeddingBag(4096, self.size, mode="sum")

    def forward(self, sentences):
        keys = [(word, str(place)) for words in sentences for place, word in enumerate(words)]
        return self.table(torch.tensor([[zlib.crc32(k.encode()) % 4096 for k in p] for p in keys]))


def generated_corpus(framework, size=60):
    graphs = []

    @settings(max_examples=size)
    @given(GRAPHS[framework])
    def collect(graph):
        graphs.append(graph)

    collect()
    return graphs


def untrained_parser(framework):
    data = TrainingSet(make_system(framework), {0: generated_corpus(framework)}, [], lookahead=True)
    scorer = Scorer(data.machine, data.inventory, HashedWords.size, 16, 0)
    return Parser(
        Model("hashed", HashedWords(), {framework: scorer}, {framework: Tokenizer()}).eval()
    )


_kept_parser = functools.cache(untrained_parser)


def scrambled(framework, seed, fresh=False):
    """Random weights, with strong random tastes for some actions so that limits are reached."""
    parser = _kept_parser(framework)
    if fresh:
        parser = Parser(copy.deepcopy(parser.model))
    torch.manual_seed(seed)
    with torch.no_grad():
        for parameter in parser.model.parameters():
            parameter.normal_(std=0.3)
        parser.model.scorers[framework].actions.bias.normal_(std=[0, 3, 100][seed % 3])
    return parser


def save_tiny_bert(folder, positions=24):
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = "abcdefghijklmnopqrstuvwxyz"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"[].,", "the", *letters]
    pieces += [f"##{letter}" for letter in letters]
    BertTokenizer(vocab={piece: number for number, piece in enumerate(pieces)}).save_pretrained(
        folder
    )
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = BertConfig(
        vocab_size=len(pieces), intermediate_size=32, max_position_embeddings=positions, **shape
    )
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    return folder
