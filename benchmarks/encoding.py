"""Sentence encoding beside sentence-transformers: speed, agreement, and the cost of one query."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from harness import CORES, header, load, parser, row, timed
from wordshell.models.pretrained.download import fetch
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER, open_encoder

ONE_QUERY = """
import sys, time, numpy, psutil
started = time.perf_counter()
from wordshell.models.pretrained.encoder import open_encoder
encoder = open_encoder(sys.argv[1], 1)
encoder.encode(["where shall we eat tonight"])
first = time.perf_counter()
encoder.encode(["the train is late again"])
megabytes = psutil.Process().memory_info().rss / 1e6
print(1000 * (first - started), 1000 * (time.perf_counter() - first), megabytes)
"""


def peer_results(arguments, texts):
    """Its texts a second at each setting, and its float32 vectors."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "texts.json").write_text(json.dumps(texts))
        script = Path(__file__).with_name("encoding_peer.py")
        command = [arguments.peer_python, script, arguments.model, folder, str(CORES), *arguments.batches]
        subprocess.run(command, check=True)
        return json.loads((folder / "rates.json").read_text()), np.load(folder / "float32.npy")


def main():
    options = parser(__doc__)
    options.add_argument("file", help="short texts, since the peer reads only the start of a long one")
    options.add_argument("--texts", type=int, default=4000)
    options.add_argument("--model", default=DEFAULT_ENCODER)
    options.add_argument("--batches", nargs="+", default=["32", "128"], help="the peer's batch sizes")
    options.add_argument("--peer-python", default=sys.executable, help="one that has sentence-transformers")
    arguments = options.parse_args()
    # Distinct texts, since we would encode a repeated one only once.
    texts = list(dict.fromkeys(load(arguments.file).documents.texts))[: arguments.texts]
    fetch(arguments.model)
    encoder = open_encoder(arguments.model, CORES)
    encoder.encode(texts[:128])
    ours, seconds = timed(encoder.encode, texts)
    rates, theirs = peer_results(arguments, texts)

    header("Encoder", "Texts a second", "Our speed-up")
    row("wordshell, int8", round(len(texts) / seconds), "")
    for setting, rate in rates.items():
        row(f"sentence-transformers, {setting}", round(rate), len(texts) / seconds / rate)
    cosines = (ours * theirs).sum(axis=1)
    header("Mean cosine to its float32 vectors", "Lowest")
    row(f"{cosines.mean():.4f}", f"{cosines.min():.4f}")
    header("Opening and first query, ms", "Next query, ms", "Resident MB")
    figures = subprocess.check_output([sys.executable, "-c", ONE_QUERY, arguments.model])
    row(*map(float, figures.split()))


if __name__ == "__main__":
    main()
