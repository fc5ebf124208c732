import os
from pathlib import Path

import pytest
from tiny_models import untrained_parser

import graphparse
from graphparse import GraphparseError, distributed

ray = pytest.importorskip("ray")

SENTENCES = [f"Ada walked {number} cats ." if number % 7 else "" for number in range(60)]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A tiny model, and a Ray whose actors find its encoder as they would a package's."""
    folder = tmp_path_factory.mktemp("ray")
    untrained_parser("eud").model.save(folder / "model")
    (package := folder / "tiny-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: tiny\nVersion: 1\n")
    entry = "[graphparse.encoders]\nhashed = tiny_models:HashedWords\n"
    (package / "entry_points.txt").write_text(entry)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("RAY_ADDRESS", raising=False)
        patch.setenv("RAY_worker_niceness", "0")  # By default, workers starve on a busy machine.
        paths = os.pathsep.join([str(folder), str(Path(__file__).parent)])
        patch.setenv("PYTHONPATH", paths, prepend=os.pathsep)
        with distributed.running_ray(num_cpus=2):
            yield folder / "model"
    assert not ray.is_initialized()


def test_local_ray_keeps_to_this_machine_and_its_home(model):
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    seen = ray.remote(lambda: (Path.home(), os.environ["RAY_USAGE_STATS_ENABLED"]))
    assert ray.get(seen.remote()) == (Path.home(), "0")


def test_file_is_that_of_a_plain_parse(model, tmp_path, monkeypatch):
    monkeypatch.setattr(distributed, "_CHARACTERS_A_CHUNK", 100)
    source = tmp_path / "in.lines"
    source.write_text("\n".join(SENTENCES) + "\n")
    distributed.parse_file(source, tmp_path / "out.conllu", None, {"model": [model]})
    plain = graphparse.dumps(graphparse.load(model).parse_file(source), "conllu")
    assert (tmp_path / "out.conllu").read_text() == plain


def test_dataset_gets_a_graph_for_each_row(model):
    rows = [{"key": key, "text": text or None} for key, text in enumerate(SENTENCES)]
    dataset = ray.data.from_items(rows, override_num_blocks=2)
    parsed = distributed.parse_dataset(dataset, "eud", {"model": model}, id_column="key", actors=1)
    found = {row["key"]: graphparse.loads(row["graph"], "mrp")[0] for row in parsed.iter_rows()}
    assert [found[key] for key in sorted(found)] == list(
        graphparse.load(model).parse_many(SENTENCES)
    )
    assert all(graph.id == str(key) for key, graph in found.items())


@pytest.mark.parametrize(
    ("options", "message"), [({"model": "absent"}, "no model folder"), ({"threads": 3}, "3 CPUs")]
)
def test_failure_is_one_line_and_writes_nothing(model, tmp_path, options, message):
    (tmp_path / "in.lines").write_text("Ada walked\n")
    with pytest.raises(GraphparseError, match=message):
        distributed.parse_file(tmp_path / "in.lines", tmp_path / "out.conllu", "eud", options)
    assert [path.name for path in tmp_path.iterdir()] == ["in.lines"]
