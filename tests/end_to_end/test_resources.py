import json
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil

from conftest import random_texts
from wordshell.corpora.index import token_arrays
from wordshell.corpora.store.home import Store

QUERIES = [
    *(
        "similar pizza",
        "pizza - pasta",
        "similarity pizza bike",
        "map pizza",
        "drift bike",
        "topics 2013",
        "topic 1",
    ),
    *(
        "tree",
        "timeline",
        "sentiment",
        "why 2013",
        "score good",
        "predict see yuo",
        "complete se",
        "generate",
        "info",
    ),
    *(
        "show pizza",
        "ngrams 2",
        "cloud",
        "trend pizza",
        "collocates pizza",
        "compare 2013",
        "corpora",
        "help",
    ),
]


def test_queries_import_neither_numba_nor_pandas_nor_scipy(social):
    program = """
import sys
from wordshell.repl.main import main
status = main(sys.argv[1:])
sys.exit(status or " ".join({"numba", "pandas", "scipy", "matplotlib"} & set(sys.modules)) or 0)"""
    command = [sys.executable, "-c", program, "--home", social.home, *(f"-c{line}" for line in QUERIES)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_job_that_cannot_fit_says_what_would(shell):
    Path("big.txt").write_text("some words here\n" * 500_000)
    message = shell.error("train big.txt --memory 450MB")
    assert "--memory is 0.5 GB" in message and "--sample 0." in message
    assert not shell.ask("corpora")["rows"]
    share = re.search(r"--sample ([\d.]+) ", message)[1]
    summary = shell.ask(f"load big.txt --memory 450MB --sample {share}")["summary"]
    assert summary["documents"] == 500_000 * float(share)


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(shell, monkeypatch):
    from distributed import Client, LocalCluster

    monkeypatch.setattr(token_arrays, "SHARD_BYTES", 4096)
    Path("text.txt").write_text("\n".join(random_texts(0, 1500, 300, 30)))
    here = shell.ask("train text.txt --as here --only predictor", "sweep 2..9")
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster, set_as_default=False) as client:
        pids, killed = client.run(lambda: __import__("os").getpid()), []

        def kill_a_worker_in_the_sweep():
            deadline = time.monotonic() + 60
            while not killed and time.monotonic() < deadline:
                for worker, tasks in client.processing().items():
                    if not killed and any("try_topics" in str(task) for task in tasks):
                        psutil.Process(pids[worker]).kill()
                        killed.append(worker)

        option = f"--cluster {cluster.scheduler_address}"
        shell.ask(f"train text.txt --as there --only predictor {option}")
        (killer := threading.Thread(target=kill_a_worker_in_the_sweep)).start()
        there = shell.ask(f"sweep 2..9 {option}")
        killer.join()
        done = json.dumps(list(cluster.scheduler.task_prefixes))
    assert killed and "split_shard" in done and "count_shard" in done
    assert there["rows"] == here["rows"]
    for part in ("index", "predictor"):
        ours, theirs = (Store(shell.home)[name].part(part).arrays for name in ("here", "there"))
        np.testing.assert_equal(dict(ours), dict(theirs))
