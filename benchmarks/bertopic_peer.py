"""BERTopic's side of topics_pretrained.py: a JSON request on standard input, and the answer in a file.

It imports nothing of ours, so that it runs in any interpreter that has BERTopic.
"""

import json
import sys
import time
from pathlib import Path

from bertopic import BERTopic
from sentence_transformers import SentenceTransformer


def topics_of(texts, encoder, count):
    """BERTopic's defaults. Its `nr_topics` counts the unassigned documents as a topic."""
    model = BERTopic(embedding_model=SentenceTransformer(encoder, device="cpu"), nr_topics=count + 1)
    return [int(topic) for topic in model.fit_transform(texts)[0]]


if __name__ == "__main__":
    request = json.load(sys.stdin)
    if request["warm_up"]:
        topics_of(request["texts"][: request["warm_up"]], request["encoder"], request["topics"])
    started = time.perf_counter()
    topics = topics_of(request["texts"], request["encoder"], request["topics"])
    Path(sys.argv[1]).write_text(json.dumps({"topics": topics, "seconds": time.perf_counter() - started}))
