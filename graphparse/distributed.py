"""Parsing a corpus on Ray Data, with a pool of actors that each load the model once."""

from __future__ import annotations

import logging
import os
import pickle
import site
import tempfile
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from graphparse.converters import dumps, format_of, read, write
from graphparse.converters.source import AnyPath
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.segmentation import opens_paragraph, sentences_in

if TYPE_CHECKING:
    import pyarrow
    import ray.data

    from graphparse.parsing import Parser

__all__ = ["parse_dataset", "parse_file", "running_ray"]

Options = Mapping[str, Any]
"""The arguments of `graphparse.load`, by name."""

_SENTENCES_A_BATCH = 1024
_CHARACTERS_A_CHUNK = 100_000


def parse_dataset(
    dataset: ray.data.Dataset,
    framework: str | None = None,
    options: Options | None = None,
    *,
    column: str = "text",
    id_column: str | None = None,
    format: str = "mrp",
    actors: int | None = None,
    gpus: float = 0,
) -> ray.data.Dataset:
    """The rows of `dataset`, each with a column `graph`: the parse of `column`, in `format`.

    A sentence is a string or a list of tokens, and a null counts as blank. Each actor takes
    `options["threads"]` CPUs (by default one) and `gpus` GPUs. Without a number of `actors`, the
    pool grows as Ray sees fit.
    """
    dumps([], format)  # An unknown format is refused here, and not in every actor.
    options = _for_actors(options, gpus)
    return dataset.map_batches(
        _RowParser,
        fn_constructor_args=(framework, options),
        fn_kwargs={"column": column, "id_column": id_column, "format": format},
        batch_size=_SENTENCES_A_BATCH,
        **_pool(options, actors, gpus),
    )


def parse_file(
    src: AnyPath,
    dst: AnyPath,
    framework: str | None = None,
    options: Options | None = None,
    *,
    from_format: str | None = None,
    to_format: str | None = None,
    encoding: str | None = None,
    retokenize: bool = False,
    confidence: bool = False,
    actors: int | None = None,
    gpus: float | None = None,
) -> None:
    """Write what `graphparse parse` would, in order and all or nothing, using `running_ray`.

    By default there are as many `actors` as fit, each with a GPU if `options["device"]` is `cuda`.
    """
    format = from_format or format_of(src)
    items = read(src, format, framework=framework, encoding=encoding, annotation=False)
    if gpus is None:
        gpus = int(str((options or {}).get("device")).startswith("cuda"))
    options = _for_actors(options, gpus)

    def graphs() -> Generator[Graph, None, None]:
        with running_ray():
            import ray.data

            # The object store spills to disk, so the input need not fit in memory.
            chunks = [ray.put(chunk) for chunk in _chunks(items, retokenize and format == "conllu")]
            if not chunks:
                return
            dataset = ray.data.from_arrow_refs(chunks)
            dataset.context.execution_options.preserve_order = True
            size = min(
                _actors_that_fit(options["threads"], gpus), actors or len(chunks), len(chunks)
            )
            parsed = dataset.map_batches(
                _ChunkParser,
                fn_constructor_args=(framework, options),
                fn_kwargs={"format": format, "retokenize": retokenize},
                batch_size=1,
                **_pool(options, size, gpus),
            )
            for row in parsed.iter_rows():
                if row["error"]:
                    raise GraphparseError(row["error"])
                for graph in pickle.loads(row["graphs"]):
                    yield pickle.loads(graph)

    with closing(graphs()) as pending:
        write(pending, dst, to_format, confidence=confidence, framework=framework)


@contextmanager
def running_ray(**settings: Any) -> Iterator[None]:
    """Use the Ray that is connected, or that `$RAY_ADDRESS` names, or else one for this block.

    That one listens on loopback only, with the dashboard and usage statistics off.
    `settings` go to `ray.init`.
    """
    try:
        import ray.data
    except ImportError as error:
        raise GraphparseError(f"{error}; install Ray with: pip install 'graphparse[ray]'") from None
    if ray.is_initialized():
        yield
        return
    settings = {"logging_level": logging.WARNING, **settings}
    with tempfile.TemporaryDirectory() as home:
        try:
            if os.environ.get("RAY_ADDRESS", "local") != "local":
                ray.init(**settings)
            else:
                _start_local(Path(home), settings)
            yield
        finally:
            ray.shutdown()


def _start_local(home: Path, settings: dict[str, Any]) -> None:
    import ray

    # Even with usage statistics off, Ray asks the clouds' metadata servers where it runs, unless
    # the home folder describes a cluster. So its own processes get a home that does.
    (home / "ray_bootstrap_config.yaml").write_text("{}", encoding="utf-8")
    homes = ("HOME", "USERPROFILE")
    real = dict.fromkeys(homes, str(Path.home()))
    variables = {
        **dict.fromkeys(homes, str(home)),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On every system, this means loopback only.
    }
    # Workers need the real one, for their caches.
    environment = {"worker_process_setup_hook": lambda: os.environ.update(real)}
    environment |= settings.pop("runtime_env", {})
    with (
        patch.dict(os.environ, variables),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # Ray read it on import.
    ):
        ray.init("local", include_dashboard=False, runtime_env=environment, **settings)


def _for_actors(options: Options | None, gpus: float) -> dict[str, Any]:
    """The options as a process with another working folder, and its share of a machine, needs."""
    given = {name: value for name, value in (options or {}).items() if value is not None}
    if models := given.get("model"):
        names = [models] if isinstance(models, str | os.PathLike) else models
        given["model"] = [Path(name).resolve() if Path(name).exists() else name for name in names]
    if given.get("device", "auto") == "auto":
        given["device"] = "cuda" if gpus else "cpu"
    return {"threads": 1, **given}


def _pool(options: Options, actors: int | None, gpus: float) -> dict[str, Any]:
    import ray.data

    compute = ray.data.ActorPoolStrategy(size=actors)
    resources = {"num_cpus": options["threads"], "num_gpus": gpus}
    return {"compute": compute, "batch_format": "pyarrow", **resources}


def _actors_that_fit(cpus: int, gpus: float) -> int:
    """Ray would wait for ever for an actor that has no room."""
    import ray

    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    needs = {"CPU": cpus, "GPU": gpus}
    count = sum(min(node.get(k, 0) // need for k, need in needs.items() if need) for node in nodes)
    if not count:
        raise GraphparseError(f"no node of Ray has {cpus} CPUs and {gpus} GPUs for an actor")
    return int(count)


def _chunks(items: Iterable[Graph], whole_paragraphs: bool) -> Iterator[pyarrow.Table]:
    """Tables of one row, which holds a few seconds of work."""
    import pyarrow

    chunk: list[Graph] = []
    characters = 0
    for item in items:
        if characters >= _CHARACTERS_A_CHUNK and (not whole_paragraphs or opens_paragraph(item)):
            yield pyarrow.table({"items": [pickle.dumps(chunk)]})
            chunk, characters = [], 0
        chunk.append(item)
        characters += len(item.text) + 1
    if chunk:
        yield pyarrow.table({"items": [pickle.dumps(chunk)]})


class _Actor:
    def __init__(self, framework: str | None, options: Options) -> None:
        self.framework, self.options = framework, options

    @cached_property
    def parser(self) -> Parser:
        # Loaded with the first batch, since Ray reports a failed constructor only as a death.
        from graphparse.parsing import load

        return load(**self.options)


class _RowParser(_Actor):
    def __call__(
        self, batch: pyarrow.Table, column: str, id_column: str | None, format: str
    ) -> pyarrow.Table:
        import pyarrow

        sentences = [sentence or "" for sentence in batch[column].to_pylist()]
        ids = batch[id_column].to_pylist() if id_column else [None] * len(batch)
        texts = []
        for id, graph in zip(ids, self.parser.parse_many(sentences, self.framework), strict=True):
            graph.id = None if id is None else str(id)
            texts.append(dumps(graph, format))
        return batch.append_column("graph", pyarrow.array(texts, pyarrow.string()))


class _ChunkParser(_Actor):
    def __call__(self, batch: pyarrow.Table, format: str, retokenize: bool) -> pyarrow.Table:
        import pyarrow

        items, graphs, cause = pickle.loads(batch["items"][0].as_py()), [], ""
        try:
            sentences = sentences_in(items, format, self.parser.splitter, retokenize)
            # One by one, so that each graph dies young, here and where it is written.
            graphs = list(map(pickle.dumps, self.parser.parse_many(sentences, self.framework)))
        except (GraphparseError, OSError) as error:  # The user should get the one line.
            cause = str(error)
        return pyarrow.table({"graphs": [pickle.dumps(graphs)], "error": [cause]})
