"""An experiment's settings, read from YAML and checked. docs/training.md describes each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from graphparse.corpora import locate
from graphparse.errors import FormatError, GraphparseError
from graphparse.registry import suggestion


def _listed(value: Any) -> Any:
    return [] if value is None else [value] if isinstance(value, str | Path) else value


def _lowered(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    return value


_Paths = Annotated[list[Path], BeforeValidator(_listed)]
_Count = Annotated[int, BeforeValidator(_not_boolean), Field(ge=1)]
_Amount = Annotated[float, BeforeValidator(_not_boolean), Field(ge=0, allow_inf_nan=False)]
_Share = Annotated[_Amount, Field(lt=1)]
_Column = Annotated[Literal["lemma", "upos", "xpos", "feats"], BeforeValidator(_lowered)]
_Precision = Annotated[Literal["auto", "fp32", "bf16", "fp16"], BeforeValidator(_lowered)]

MACHINE_KEYS = {"device", "threads", "checkpoint_minutes"}
"""Keys that say where a run happens and not what it is, so a resumed run may change them."""


class Experiment(BaseModel, extra="forbid"):
    """Everything that decides a training run."""

    framework: Annotated[str, BeforeValidator(_lowered)]
    train: Annotated[_Paths, Field(min_length=1)]
    dev: _Paths = []
    test: _Paths = []
    format: str | None = None
    encoding: str | None = None
    limit: _Count | None = None
    split_passages: bool | None = None
    tokenizer: _Paths = []
    inputs: Annotated[list[_Column], BeforeValidator(_listed)] = []
    system: dict[str, Any] = {}
    metric: str | None = None

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    freeze_embeddings: bool = True
    hidden_size: _Count = 256
    lookahead: bool = False
    dropout: _Share = 0.2
    word_dropout: _Share = 0.0

    epochs: _Count = 10
    batch_size: _Count = 800
    learning_rate: _Amount = 2e-3
    encoder_learning_rate: _Amount = 3e-4
    warmup: _Share = 0.06
    weight_decay: _Amount = 0.01
    clip: Annotated[_Amount, Field(gt=0)] = 5.0
    seed: Annotated[int, BeforeValidator(_not_boolean), Field(ge=0, lt=2**32)] = 1

    precision: _Precision = "auto"
    device: str = "auto"
    threads: _Count | None = None
    checkpoint_minutes: _Amount = 5
    score_every: _Count = 1


def read_experiment(path: Path, overrides: Mapping[str, Any]) -> Experiment:
    """The settings in `path` with `overrides` on top, and the corpora found on disk.

    An override such as `system.gazetteer` reaches inside a mapping.
    """
    values, lines = _read_yaml(path)
    for key, value in overrides.items():
        outer, dot, inner = key.partition(".")
        values[outer] = {**(values.get(outer) or {}), inner: value} if dot else value
        lines.pop(outer, None)
    try:
        experiment = Experiment.model_validate(values)
    except ValidationError as error:
        # A mistyped key also leaves the right one missing, and is the more useful to hear of.
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        key = str(first["loc"][0])
        cause = f"{key}: {first['msg']}"
        if first["type"] == "extra_forbidden":
            cause = f"unknown key '{key}'; {suggestion(key, Experiment.model_fields)}"
        if key in overrides:
            raise GraphparseError(cause) from error
        raise FormatError(cause, str(path), lines.get(key)) from error

    for key in ("train", "dev", "test", "tokenizer"):
        folder = path.parent if key in lines else Path()
        setattr(experiment, key, [_find(name, folder) for name in getattr(experiment, key)])
    if "encoder" in lines and (path.parent / experiment.encoder).is_dir():
        experiment.encoder = str((path.parent / experiment.encoder).resolve())
    if "system" in lines:
        experiment.system = {k: _beside(v, path.parent) for k, v in experiment.system.items()}
    return experiment


def parse_override(argument: str) -> tuple[str, Any]:
    """The key and the YAML value of a command-line `key=value`."""
    key, equals, value = argument.partition("=")
    try:
        if equals:
            return key, yaml.safe_load(value)
    except yaml.YAMLError:
        pass
    raise GraphparseError(f"expected key=value with a YAML value, not '{argument}'")


def _find(corpus: Path, folder: Path) -> Path:
    return (folder / corpus if (folder / corpus).exists() else locate(corpus)).resolve()


def _beside(setting: Any, folder: Path) -> Any:
    """A system's setting, with the names of files that lie beside the YAML made absolute."""
    if isinstance(setting, list):
        return [_beside(item, folder) for item in setting]
    is_file = isinstance(setting, str) and (folder / setting).is_file()
    return str((folder / setting).resolve()) if is_file else setting


def _read_yaml(path: Path) -> tuple[dict[str, Any], dict[str, int]]:
    """The top-level values, and the line of each key."""
    content = path.read_bytes()
    try:
        values, tree = yaml.safe_load(content), yaml.compose(content, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise FormatError(f"not valid YAML: {error.problem}", str(path), line) from error
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise FormatError(f"not valid YAML in UTF-8: {cause}", str(path)) from error
    if not (isinstance(values, dict) and tree):
        raise FormatError("expected lines of the form `key: value`", str(path), 1)
    lines: dict[str, int] = {}
    for key, _ in tree.value:
        if key.value in lines:
            cause = f"'{key.value}' is already set on line {lines[key.value]}"
            raise FormatError(cause, str(path), key.start_mark.line + 1)
        lines[key.value] = key.start_mark.line + 1
    return {str(key): value for key, value in values.items()}, lines
