import io
import lzma
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner
from ucca_samples import bracketed

import graphparse
from graphparse import GraphparseError
from graphparse.cli import build_app
from graphparse.corpora import locate
from graphparse.download import TREEBANKS, UCCA_CORPORA, download, snapshot

README = "# Summary\nLicense: CC BY 4.0\x1b\r\nContributors: The Annotators\n"
TAMIL = {"ta_ttb-ud-test.conllu": "test\n", "README.md": README, "LICENSE.txt": "terms"}


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHPARSE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.pages.get(self.path)
        self.send_response(404 if content is None else 200)
        self.end_headers()
        self.wfile.write(content or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.pages, server.url = {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def serve(server, repository, ref, files, more=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"top/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
        for member in more:
            archive.addfile(member)
    server.pages[f"/{repository}/archive/{ref}.tar.gz"] = buffer.getvalue()


def serve_treebank(server, code, files, ref=None, more=()):
    treebank = TREEBANKS[code]
    serve(
        server, f"UniversalDependencies/{treebank.repository}", ref or treebank.commit, files, more
    )


def files_under(folder):
    return sorted(
        file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()
    )


def test_locate_prefers_the_path_as_given(data, tmp_path):
    data.mkdir()
    for file in (data / "a.conllu", data / "b.tar.xz", tmp_path / "a.conllu"):
        file.touch()
    assert locate("a.conllu").resolve() == (tmp_path / "a.conllu").resolve()
    assert locate("b.tar.xz/b/train") == data / "b.tar.xz/b/train"


def test_locate_says_where_it_looked(data):
    with pytest.raises(GraphparseError, match="graphparse data get") as error:
        locate("ud/x.conllu")
    assert str(data / "ud/x.conllu") in str(error.value)


def test_the_command_saves_a_treebank_and_prints_its_terms(server, data):
    serve_treebank(server, "ta_ttb", TAMIL)
    result = CliRunner().invoke(build_app(), ["data", "get", "ta_ttb", "--mirror", server.url])
    assert result.stdout.splitlines()[1:] == ["Licence: CC BY 4.0", "Credit: The Annotators"]
    assert lzma.decompress(locate("ud/ta_ttb/test.conllu.xz").read_bytes()) == b"test\n"
    listing = CliRunner().invoke(build_app(), ["data", "list"]).stdout
    assert [line.split()[0] for line in listing.splitlines() if str(data) in line] == ["ta_ttb"]


def test_any_treebank_by_release_with_its_parts_joined(server, data):
    parts = {"xx_yy-ud-train-b.conllu": "2\n", "xx_yy-ud-train-a.conllu": "1\n"}
    serve(server, "UniversalDependencies/UD_Some-YY", "refs/tags/r2.10", parts)
    assert download("UD_Some-YY", release="2.10", mirror=server.url).path == data / "ud/xx_yy"
    assert lzma.decompress((data / "ud/xx_yy/train.conllu.xz").read_bytes()) == b"1\n2\n"


def test_a_copy_is_replaced_only_by_force_and_releases_do_not_mix(server, data):
    serve_treebank(server, "ta_ttb", TAMIL)
    serve_treebank(server, "ta_ttb", {"ta-ud-dev.conllu": "dev\n"}, "refs/tags/r2.0")
    download("ta_ttb", mirror=server.url)
    with pytest.raises(GraphparseError, match="already there"):
        download("ta_ttb", release="2.0", mirror=server.url)
    download("ta_ttb", release="2.0", mirror=server.url, force=True)
    assert [file.name for file in data.rglob("*.xz")] == ["dev.conllu.xz"]


def test_links_and_paths_that_lead_elsewhere_are_ignored(server, tmp_path):
    link = tarfile.TarInfo("top/ta_ttb-ud-dev.conllu")
    link.type, link.linkname = tarfile.SYMTYPE, "LICENSE.txt"
    names = ["../x-ud-train.conllu", f"{tmp_path}/x-ud-train.conllu", "..\\x-ud-train.conllu"]
    serve_treebank(server, "ta_ttb", TAMIL | dict.fromkeys(names, "bad"), more=[link])
    download("ta_ttb", mirror=server.url)
    kept = ["LICENSE.txt", "README.md", "test.conllu.xz"]
    assert files_under(tmp_path) == [f"data/ud/ta_ttb/{name}" for name in kept]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda _: None, "404"), (lambda page: page[:-4], "ended"), (lambda _: b"<html>", "gzip")],
)
def test_a_failed_download_leaves_nothing(server, data, damage, cause):
    serve_treebank(server, "ta_ttb", TAMIL)
    server.pages = {path: damage(page) for path, page in server.pages.items()}
    with pytest.raises(GraphparseError, match=f"cannot download .*{cause}"):
        download("ta_ttb", mirror=server.url)
    assert not data.exists()


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 50_000), ("MAX_MEMBERS", 3)])
def test_size_limits_cover_unwanted_files_too(server, data, monkeypatch, limit, value):
    serve_treebank(server, "ta_ttb", TAMIL | {"padding": "0" * 100_000})
    monkeypatch.setattr(snapshot, limit, value)
    with pytest.raises(GraphparseError, match=f"more than {value:,}"):
        download("ta_ttb", mirror=server.url)
    assert not data.exists()


@pytest.mark.parametrize(
    ("name", "release", "cause"),
    [
        ("en_wet", None, "did you mean 'en_ewt'"),
        ("UD_../x", None, "no corpus named"),
        ("en_ewt", "../x", "not a UD release"),
        ("en-wiki", "2.15", "only UD treebanks"),
    ],
)
def test_bad_requests(server, name, release, cause):
    with pytest.raises(GraphparseError, match=cause):
        download(name, release=release, mirror=server.url)


def serve_ucca(server, monkeypatch, name, **parts):
    """Serve a corpus of one file a split, at the addresses of the real one."""
    corpus = UCCA_CORPORA[name]
    for part, ids in parts.items():
        files = replace(getattr(corpus, part), sizes=(1, 1, 1))
        corpus = replace(corpus, **{part: files})
        passages = {id: bracketed("[H Go] [U .] [H Stop]", id) for id in ids}
        texts = {
            f"{files.folder}{i}.xml": graphparse.dumps(p, "ucca-xml") for i, p in passages.items()
        }
        serve(server, corpus.repository, files.commit, texts)
    monkeypatch.setitem(UCCA_CORPORA, name, corpus)


def sentence_ids(name):
    folder = locate(f"ucca/{name}.tar.xz/{name}/sentences")
    return [[g.id for g in graphparse.read(folder / split)] for split in ("train", "dev", "test")]


def test_wiki_is_dealt_in_numeric_order_and_cut_into_sentences(server, monkeypatch):
    serve_ucca(server, monkeypatch, "en-wiki", passages=["100", "20", "3"])
    assert download("en-wiki", mirror=server.url).licence == "CC BY-SA 3.0"
    assert sentence_ids("en-wiki") == [[f"{n}000", f"{n}001"] for n in (3, 20, 100)]


def test_ewt_follows_the_documents_of_the_treebank(server, monkeypatch):
    sentences = ["01-0001", "02-0001", "03-0001"]
    serve_ucca(server, monkeypatch, "en-ewt", passages=["01", "02", "03"], sentences=sentences)
    splits = {"test": "01", "train": "02", "dev": "03"}
    files = {f"en_ewt-ud-{s}.conllu": f"# newdoc id = reviews-{id}\n" for s, id in splits.items()}
    serve_treebank(server, "en_ewt", files)
    download("en-ewt", mirror=server.url)
    assert sentence_ids("en-ewt") == [["02-0001"], ["03-0001"], ["01-0001"]]


def test_an_unexpected_layout_is_refused(server, monkeypatch, data):
    serve_ucca(server, monkeypatch, "en-wiki", passages=["1", "2"])
    with pytest.raises(GraphparseError, match="has 2 XML files in 'wiki/xml/'"):
        download("en-wiki", mirror=server.url)
    assert not data.exists()
