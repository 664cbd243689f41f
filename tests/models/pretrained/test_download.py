import subprocess
import sys
from pathlib import Path

import pytest

from mock_hub import COMMIT, MockHub
from tiny_models import write_tiny_encoder
from wordshell.corpora.errors import UserError
from wordshell.models.pretrained import download
from wordshell.models.pretrained.download import Pin, download_size, fetch, is_fetched
from wordshell.models.pretrained.encoder import DEFAULT_ENCODER, open_encoder

NAME = "someone/tiny"
FETCH = f"""
import os, sys
from huggingface_hub import constants
from wordshell.models.pretrained.download import fetch
constants.DOWNLOAD_CHUNK_SIZE = 16384
fetch("{NAME}", lambda stage, done: done > float(sys.argv[1]) and os._exit(9))
"""


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = MockHub(write_tiny_encoder(tmp_path / "published"))
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("WORDSHELL_MODELS", str(tmp_path / "cache"))
    yield server
    server.stop()


def fetching_process(dies_at=2):
    return subprocess.Popen([sys.executable, "-c", FETCH, str(dies_at)])


def test_a_model_is_downloaded_once_and_then_needs_no_hub(hub, capfd):
    assert not is_fetched(NAME)
    assert download_size(NAME) == sum(path.stat().st_size for path in hub.folder.rglob("*.*"))
    fractions = []
    folder = fetch(NAME, lambda stage, fraction: fractions.append(fraction))
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert not list(folder.parent.rglob("*.safetensors"))
    assert capfd.readouterr() == ("", "")
    assert all("/resolve/" in path and "agent/" not in sent["User-Agent"] for _, path, sent in hub.requests)
    assert f"/{COMMIT}/" in hub.requests[-1][1]
    hub.requests.clear()
    fetch(NAME)
    assert open_encoder(NAME, 1).identity == open_encoder(str(hub.folder), 1).identity
    assert hub.requests == []


def test_opening_and_the_default_size_ask_nothing(hub):
    with pytest.raises(UserError, match="train --pretrained"):
        open_encoder(DEFAULT_ENCODER, 1)
    assert download_size(DEFAULT_ENCODER) > 400e6
    assert hub.requests == []


def test_only_the_pinned_revision_and_no_code_is_asked_for(hub, monkeypatch):
    monkeypatch.setitem(download.PINS, NAME, Pin("a" * 40, 1))
    (hub.folder / "modeling.py").write_text("")
    fetch(NAME)
    assert {path.split("/")[4] for _, path, _ in hub.requests} == {"a" * 40}
    assert {Path(path).suffix for _, path, _ in hub.requests} == {".json", ".safetensors"}


def test_a_killed_download_goes_on_and_two_processes_share_it(hub):
    assert fetching_process(dies_at=0.5).wait() == 9
    assert not is_fetched(NAME)
    both = [fetching_process(), fetching_process()]
    assert [process.wait() for process in both] == [0, 0]
    first, resumed = hub.ranges_of_weights()
    assert first is None
    assert int(resumed.removeprefix("bytes=").rstrip("-")) >= 16384
    assert is_fetched(NAME)


@pytest.mark.parametrize(
    ("status", "cause"), [(401, "no such model"), (404, "no such model"), (500, "later")]
)
def test_a_refusal_is_explained(hub, status, cause):
    hub.status = status
    with pytest.raises(UserError, match=cause):
        fetch(NAME)
    assert not is_fetched(NAME)


def test_no_connection_is_explained(hub):
    hub.stop()
    with pytest.raises(UserError, match="connection to the hub failed"):
        fetch(NAME)


def test_a_mistyped_folder_is_not_sent_to_the_hub(hub, tmp_path):
    with pytest.raises(UserError, match="neither a folder"):
        fetch(str(tmp_path / "missing"))
    assert hub.requests == []


def test_damage_on_the_way_or_on_disk_is_mended_by_fetching_again(hub):
    hub.damages = True
    with pytest.raises(UserError, match="arrived damaged"):
        fetch(NAME)
    hub.damages = False
    (fetch(NAME) / "model.bin").write_bytes(b"cut")
    assert not is_fetched(NAME)
    fetch(NAME)
    assert open_encoder(NAME, 1).encode(["hello"]).shape == (1, 32)


def test_another_architecture_is_refused_before_its_weights_are_downloaded(hub):
    write_tiny_encoder(hub.folder, model_type="mpnet")
    with pytest.raises(UserError, match="architecture is mpnet"):
        fetch(NAME)
    assert hub.ranges_of_weights() == []
