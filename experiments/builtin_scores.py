"""The built-in model's scores, as it ships and by default settings.

Usage: python experiments/builtin_scores.py [dev | test]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import graphparse
from graphparse.corpora import locate

CORPORA = {
    "EWT": ("eud", "ud/en_ewt/{}.conllu.xz"),
    "en-wiki": ("ucca", "ucca/en-wiki.tar.xz/en-wiki/sentences/{}"),
    "Redwoods DM": ("dm", "sdp/redwoods-dm-derived/{}.sdp.xz"),
    "Redwoods": ("eds", "eds/redwoods/{}.eds.xz"),
    "Little Prince": ("amr", "amr/little-prince/{}.txt.xz"),
    "Bio": ("amr", "amr/bio/{}.txt.xz"),
}
UD_PARTS = ["tokens", "sentences", "lemmas", "upos", "xpos", "ufeats"]


def percent(score) -> str:
    return f"{100 * score.f1:.2f}"


def conllu_row(parser: graphparse.Parser, gold: Path, retokenize: bool, output: Path) -> str:
    graphparse.write(parser.parse_file(gold, "eud", retokenize=retokenize), output)
    enhanced, basic = (graphparse.evaluate(gold, output, metric) for metric in ("elas", "las"))
    validator = [sys.executable, "-m", "udtools.cli", "--lang", "ud", "--level", "2", output]
    is_valid = subprocess.run(validator, capture_output=True).returncode == 0
    scores = map(percent, [*(enhanced[part] for part in UD_PARTS), basic, enhanced])
    name = "raw text" if retokenize else "gold tokens"
    return f"| {name} | {' | '.join(scores)} | {'passes' if is_valid else 'FAILS'} |"


if __name__ == "__main__":
    split, parser = (sys.argv[1:] or ["test"])[0], graphparse.load()
    print("| Framework | Corpus | Metric | F1 |\n|---|---|---|--:|")
    for name, (framework, path) in CORPORA.items():
        gold = list(graphparse.read(locate(path.format(split))))
        score = graphparse.evaluate(gold, parser.parse_many(gold, framework))
        parts = [score["primary"], score["remote"]] if framework == "ucca" else [score]
        print(f"| {framework} | {name} | {score.metric} | {' / '.join(map(percent, parts))} |")
    print(f"\n| EWT from | {' | '.join(UD_PARTS)} | LAS | ELAS | udtools level 2 |")
    print(f"|---|{'--:|' * (len(UD_PARTS) + 2)}---|")
    with tempfile.TemporaryDirectory() as folder:
        for retokenize in (False, True):
            ewt = locate(CORPORA["EWT"][1].format(split))
            print(conllu_row(parser, ewt, retokenize, Path(folder, "out.conllu")), flush=True)
