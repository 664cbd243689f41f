"""sentence-transformers' side of encoding.py, which may run in an environment of its own."""

import json
import sys
import time
from itertools import product
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

source, folder, threads = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
texts = json.loads((folder / "texts.json").read_text())
torch.set_num_threads(threads)
rates = {}
for precision, batch in product(("float32", "bfloat16"), map(int, sys.argv[4:])):
    model = SentenceTransformer(source, device="cpu").to(getattr(torch, precision))
    model.encode(texts[:batch], batch_size=batch)
    started = time.perf_counter()
    vectors = model.encode(texts, batch_size=batch, normalize_embeddings=True)
    rates[f"{precision}, batches of {batch}"] = len(texts) / (time.perf_counter() - started)
    np.save(folder / f"{precision}.npy", vectors)
(folder / "rates.json").write_text(json.dumps(rates))
