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
_Lowered = Annotated[str, BeforeValidator(_lowered)]
_Count = Annotated[int, BeforeValidator(_not_boolean), Field(ge=1)]
_Amount = Annotated[float, BeforeValidator(_not_boolean), Field(ge=0, allow_inf_nan=False)]
_Share = Annotated[_Amount, Field(lt=1)]
_Column = Annotated[Literal["lemma", "upos", "xpos", "feats"], BeforeValidator(_lowered)]
_Precision = Annotated[Literal["auto", "fp32", "bf16", "fp16"], BeforeValidator(_lowered)]

MACHINE_KEYS = {"device", "threads", "checkpoint_minutes"}
"""Keys that say where a run happens and not what it is, so a resumed run may change them."""
_CORPUS_KEYS = {"train", "dev", "test", "unlabelled", "tokenizer", "exclude"}
_FOLDER_KEYS = {"encoder", "start_from", "teacher"}
_NETWORK_KEYS = ("inputs", "tags", "system", "hidden_size", "lookahead", "dropout")


class Task(BaseModel, extra="forbid"):
    """A corpus to learn, and the network above the encoder that learns it."""

    framework: _Lowered
    name: Annotated[str, Field(pattern=r"^[\w-]*$")] = ""
    train: Annotated[_Paths, Field(min_length=1)]
    dev: _Paths = []
    test: _Paths = []
    unlabelled: _Paths = []
    format: str | None = None
    encoding: str | None = None
    limit: _Count | None = None
    split_passages: bool | None = None
    metric: str | None = None
    weight: Annotated[_Amount, Field(gt=0, le=1000)] = 1
    auxiliary: bool = False
    word_dropout: _Share = 0.0

    tokenizer: _Paths = []
    inputs: Annotated[list[_Column], BeforeValidator(_listed)] = []
    tags: Annotated[list[_Lowered], BeforeValidator(_listed)] | None = None
    system: dict[str, Any] = {}
    hidden_size: _Count = 256
    lookahead: bool = False
    dropout: _Share = 0.2

    @property
    def head(self) -> str:
        """The name of its network. Tasks of one framework share one, unless auxiliary."""
        return f"{self.name} (auxiliary)" if self.auxiliary else self.framework


class Experiment(BaseModel, extra="forbid"):
    """Everything that decides a training run."""

    tasks: Annotated[list[Task], Field(min_length=1)]
    exclude: _Paths = []

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    encoder_layers: _Count | None = None
    freeze_embeddings: bool = True
    start_from: str | None = None
    teacher: str | None = None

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

    def settings(self) -> dict[str, Any]:
        """Every key as YAML values, with those of a single task at the top level."""
        values = self.model_dump(mode="json")
        return values if len(self.tasks) > 1 else values.pop("tasks")[0] | values


def read_experiment(path: Path, overrides: Mapping[str, Any]) -> Experiment:
    """The settings in `path` with `overrides` on top, and the corpora found on disk.

    A task's key at the top level is a default for all tasks, and as an override it replaces the
    value of each. An override such as `system.gazetteer` reaches inside a mapping.
    """
    values, lines = _read_yaml(path)
    common = {key: values.pop(key) for key in list(values) if key in Task.model_fields}
    listed = overrides.get("tasks", values.get("tasks", [{}]))
    if not (isinstance(listed, list) and all(isinstance(task, dict) for task in listed)):
        raise FormatError("tasks: expected a list of mappings", str(path), lines.get("tasks"))
    tasks = [common | task for task in listed]
    for key, value in overrides.items():
        outer, dot, inner = key.partition(".")
        for target in tasks if outer in Task.model_fields else [values]:
            target[outer] = {**(target.get(outer) or {}), inner: value} if dot else value
    overridden = {key.partition(".")[0] for key in overrides}
    try:
        experiment = Experiment.model_validate(values | {"tasks": tasks})
        _name_tasks(experiment.tasks)
    except ValidationError as error:
        place, cause = _first_fault(error)
        key = str(place[-1])
        if len(tasks) > 1 and len(place) > 1:
            cause = f"task {int(place[1]) + 1}: {cause}"
        if key in overridden:
            raise GraphparseError(cause) from error
        raise FormatError(cause, str(path), lines.get(place, lines.get(key))) from error
    except ValueError as error:
        raise FormatError(str(error), str(path), lines.get("tasks")) from error

    for part in (experiment, *experiment.tasks):
        for key, value in part:
            folder = Path() if key in overridden else path.parent
            if key in _CORPUS_KEYS:
                setattr(part, key, [_find(name, folder) for name in value])
            elif key in _FOLDER_KEYS and value and (folder / value).is_dir():
                setattr(part, key, str((folder / value).resolve()))
            elif key == "system":
                setattr(part, key, {name: _beside(item, folder) for name, item in value.items()})
    return experiment


def _first_fault(error: ValidationError) -> tuple[tuple[int | str, ...], str]:
    """Where the fault is, as `(key,)` or `("tasks", number, key)`, and what it is."""
    # A mistyped key also leaves the right one missing, and is the more useful to hear of.
    first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    place = first["loc"][: 3 if first["loc"][0] == "tasks" else 1]
    key = str(place[-1])
    if first["type"] == "extra_forbidden":
        known = [*Task.model_fields, *(Experiment.model_fields if len(place) == 1 else ())]
        return place, f"unknown key '{key}'; {suggestion(key, known)}"
    return place, f"{key}: {first['msg']}"


def _name_tasks(tasks: list[Task]) -> None:
    """Give each task a name of its own, and check that those which share a network agree."""
    first_of: dict[str, Task] = {}
    for number, task in enumerate(tasks, 1):
        is_only = sum(other.framework == task.framework for other in tasks) == 1
        task.name = task.name or (task.framework if is_only else f"{task.framework}-{number}")
        if any(task.name == other.name for other in tasks[: number - 1]):
            raise ValueError(f"two tasks are named '{task.name}'")
        first = first_of.setdefault(task.head, task)
        for key in _NETWORK_KEYS:
            if getattr(task, key) != getattr(first, key):
                raise ValueError(f"{first.name} and {task.name} share a network, but not {key}")
    if all(task.auxiliary for task in tasks):
        raise ValueError("every task is auxiliary, which leaves no model to keep")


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


def _read_yaml(path: Path) -> tuple[dict[str, Any], dict[Any, int]]:
    """The top-level values, and the line of each key and each `("tasks", number, key)`."""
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
    lines: dict[Any, int] = dict(_key_lines(tree, path))
    for key, listed in tree.value:
        if key.value == "tasks" and isinstance(listed, yaml.SequenceNode):
            for number, task in enumerate(listed.value):
                own = _key_lines(task, path) if isinstance(task, yaml.MappingNode) else {}
                lines |= {("tasks", number, name): line for name, line in own.items()}
    return {str(key): value for key, value in values.items()}, lines


def _key_lines(mapping: yaml.Node, path: Path) -> dict[str, int]:
    lines: dict[str, int] = {}
    for key, _ in mapping.value:
        if key.value in lines:
            cause = f"'{key.value}' is already set on line {lines[key.value]}"
            raise FormatError(cause, str(path), key.start_mark.line + 1)
        lines[key.value] = key.start_mark.line + 1
    return lines
