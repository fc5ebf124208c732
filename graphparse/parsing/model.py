"""A trained model, and the folder that holds it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError
from torch import nn

from graphparse.atomic import replacing
from graphparse.encoders import Encoder, encoders
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph
from graphparse.network import Inventory, Scorer
from graphparse.parsing.decoder import decode
from graphparse.sentences import bare_sentence
from graphparse.tokenization import Tokenizer
from graphparse.transition_systems import Skeleton, make_system
from graphparse.transition_systems.machine import Machine

FORMAT_VERSION = 2
"""Raise it, with a migration, when a change to features or weights would misread older models."""
DESCRIPTION, WEIGHTS, ENCODER, TOKENIZER = "model.json", "model.safetensors", "encoder", "tokenizer"
FILES = [DESCRIPTION, WEIGHTS, f"{ENCODER}/*", f"{TOKENIZER}/*"]


class _Version(BaseModel):
    format_version: int


class _Framework(BaseModel, extra="forbid"):
    settings: dict[str, Any]
    memory: dict[str, Any]
    hidden_size: int
    inventory: Inventory


class _Description(_Version, extra="forbid"):
    encoder: str
    frameworks: dict[str, _Framework]


class Model(nn.Module):
    """One encoder, and a scorer and a tokeniser for each framework."""

    def __init__(
        self,
        encoder_class: str,
        encoder: Encoder,
        scorers: dict[str, Scorer],
        tokenizers: dict[str, Tokenizer],
    ) -> None:
        super().__init__()
        self.encoder_class, self.encoder, self.tokenizers = encoder_class, encoder, tokenizers
        self.scorers = scorers
        self.frameworks = nn.ModuleDict(scorers)

    def parse(self, sentences: Sequence[Graph], framework: str) -> Iterator[Graph]:
        """The graphs of bare, tokenised sentences, decoded as one batch."""
        scorer = self.scorers[framework]
        worded = [sentence for sentence in sentences if sentence.tokens]
        words = [[token.form for token in sentence.tokens] for sentence in worded]
        with torch.inference_mode():
            skeletons = decode(scorer, worded, self.encoder(words)) if worded else iter(())
        # Each graph is made anew just as it is wanted. One that is written and dropped then dies
        # young, and does not set off full garbage collections over all that torch has loaded.
        for sentence in sentences:
            graph = bare_sentence(sentence, framework, scorer.inventory.inputs)
            scorer.machine.system.lift(next(skeletons) if graph.tokens else Skeleton(), graph)
            yield graph

    def save(self, folder: Path) -> None:
        """Write the model into `folder`, beside whatever else is there."""
        frameworks = {
            name: _Framework(
                settings=scorer.machine.system.settings,
                memory=scorer.machine.system.memory,
                hidden_size=scorer.size,
                inventory=scorer.inventory,
            )
            for name, scorer in self.scorers.items()
        }
        description = _Description(
            format_version=FORMAT_VERSION, encoder=self.encoder_class, frameworks=frameworks
        )
        with replacing(folder) as draft:
            (draft / ENCODER).mkdir(parents=True)
            self.encoder.save(draft / ENCODER)
            for name, tokenizer in self.tokenizers.items():
                tokenizer.save(draft / TOKENIZER / name)
            (draft / DESCRIPTION).write_text(description.model_dump_json(), encoding="utf-8")
            # All weights share one file, so replacing it switches from one epoch to the next.
            safetensors.torch.save_model(self, str(draft / WEIGHTS))
            (draft / WEIGHTS).chmod((draft / DESCRIPTION).stat().st_mode)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        """The model that `save` wrote, on the CPU. Nothing in the folder is run or unpickled."""
        description = _read_description(folder / DESCRIPTION)
        try:
            encoder = encoders[description.encoder].load(folder / ENCODER)
            scorers = {}
            for name, saved in description.frameworks.items():
                system = make_system(name, saved.settings)
                system.memory = saved.memory
                machine = Machine(system, saved.inventory.labels)
                scorers[name] = Scorer(machine, saved.inventory, encoder.size, saved.hidden_size, 0)
            tokenizers = {
                name: Tokenizer.load(
                    folder / TOKENIZER / (name if description.format_version > 1 else "")
                )
                for name in scorers
            }
            model = cls(description.encoder, encoder, scorers, tokenizers)
            safetensors.torch.load_model(model, folder / WEIGHTS)
        except (OSError, ValueError, LookupError, RuntimeError, SafetensorError) as error:
            cause = " ".join(str(error).split())[:300]
            raise FormatError(
                f"the model is damaged or incomplete: {cause}", str(folder)
            ) from error
        return model.eval()


def _read_description(path: Path) -> _Description:
    if not path.is_file():
        raise GraphparseError(f"{path.parent} is not a model folder: it has no {path.name}")
    content = path.read_bytes()
    try:
        version = _Version.model_validate_json(content).format_version
        if version > FORMAT_VERSION:
            cause = f"model format {version} needs a newer graphparse; this reads {FORMAT_VERSION}"
            raise FormatError(cause, str(path))
        return _Description.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"{part}: " for part in first["loc"])
        raise FormatError(f"{place}{first['msg']}", str(path)) from error
