"""Writing a model to share."""

import shutil
from pathlib import Path

from graphparse.atomic import replacing
from graphparse.errors import GraphparseError
from graphparse.parsing.folders import CARD
from graphparse.parsing.model import Model

_NEW_CARD = """\
---
library_name: graphparse
tags: [{frameworks}]
---

# A graphparse model for {frameworks}

```python
import graphparse

parser = graphparse.load("this repository's id, or the path of this folder")
print(parser.parse("A sentence to parse.", framework="{first}"))
```

Before sharing it, add its language, its training data and their licence, and its scores.
"""


def export(model: Model, folder: Path, quantised: bool) -> None:
    """Write the model's own files and its card, and nothing of the run that made it."""
    if folder.exists() and any(folder.iterdir()):
        raise GraphparseError(f"{folder} is not empty; choose another folder")
    source = model.folder
    whole = Model.load(source) if source and model.precision != "fp32" else model
    with replacing(folder) as draft:
        whole.save(draft, quantised)
        if source and (source / CARD).is_file():
            shutil.copyfile(source / CARD, draft / CARD)
        else:
            names = list(model.scorers)
            card = _NEW_CARD.format(frameworks=", ".join(names), first=names[0])
            (draft / CARD).write_text(card, encoding="utf-8")
