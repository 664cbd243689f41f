"""Topics by meaning beside BERTopic: text to topics, with the same encoder and number of topics.

Both clocks include opening the encoder. Neither includes imports, or what a first small run compiles.
Unassigned documents count as one topic.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from answers_topics import fitted, nmi

import harness
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER


def ours(table, name, count):
    dataset = harness.library().load(table, name=name)
    return dataset.opened.corpus(), fitted(dataset, count, pretrained=True).main_topics


def bertopic(python, texts, count, warm_up):
    request = {"texts": texts, "encoder": DEFAULT_ENCODER, "topics": count, "warm_up": warm_up}
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder) / "answer.json"
        command = [python, Path(__file__).with_name("bertopic_peer.py"), answer]
        subprocess.run(command, input=json.dumps(request), text=True, check=True)
        found = json.loads(answer.read_text())
    return np.array(found["topics"]), found["seconds"]


def compare(path, python, documents, warm_up):
    table = pd.read_csv(path)
    if documents:
        table = table.sample(min(documents, len(table)), random_state=0)
    count = table["label"].nunique()
    if warm_up:
        ours(table.head(warm_up), f"{path.stem}-warm-up", 2)
    (corpus, our_topics), our_seconds = harness.timed(ours, table, path.stem, count)
    runs = {
        "wordshell": (our_topics, our_seconds),
        "BERTopic": bertopic(python, list(corpus.documents.texts), count, warm_up),
    }
    for tool, (topics, seconds) in runs.items():
        score = nmi(corpus.columns["label"].codes, topics + 1)
        found, unassigned = len(np.unique(topics[topics >= 0])), f"{np.mean(topics < 0):.1%}"
        harness.row(path.stem, tool, f"{found} of {count}", unassigned, score, seconds, seconds / our_seconds)


if __name__ == "__main__":
    parser = harness.parser(__doc__)
    parser.add_argument("tables", type=Path, nargs="+", help="CSV files with `text` and `label` columns")
    parser.add_argument("--peer-python", default=sys.executable, help="an interpreter that has BERTopic")
    parser.add_argument("--documents", type=int, help="use a random sample of this many")
    parser.add_argument("--warm-up", type=int, default=500, help="documents in the untimed first run")
    arguments = parser.parse_args()
    harness.header("Corpus", "Tool", "Topics", "Unassigned", "NMI", "Seconds", "Times ours")
    for path in arguments.tables:
        compare(path, arguments.peer_python, arguments.documents, arguments.warm_up)
