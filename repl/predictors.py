"""Putting a corpus's predictor together from its stored models and the user's notes."""

from functools import lru_cache

from wordshell.corpora.bundles import Bundle
from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.models.block_list import BlockList
from wordshell.models.predictor.imported import ImportedLayer
from wordshell.models.predictor.layers import Layer, NgramLayer
from wordshell.models.predictor.mixing import own_weight
from wordshell.models.predictor.network import Network, NeuralLayer
from wordshell.models.predictor.ngrams import Ngrams
from wordshell.models.predictor.personal import Personal
from wordshell.models.predictor.suggesting import Predictor, Source
from wordshell.repl.workspace import Workspace


def _ngram_layer(bundle: Bundle, corpus: Corpus | None) -> NgramLayer:
    return (NgramLayer if corpus else ImportedLayer)(Ngrams(bundle, corpus))


def _source(workspace: Workspace, name: str, wait: bool) -> Source | None:
    ngrams = (workspace.model if wait else workspace.ready_model)("predictor", _ngram_layer, name)
    if ngrams is None:
        return None
    layer: Layer = ngrams
    # The n-grams answer alone until the network is there, and a network from other training text stays out.
    if (network := workspace.ready_model("neural", Network, name)) and network.fits(ngrams.ngrams.bundle):
        layer = NeuralLayer(ngrams, network)
    return Source(name, layer, workspace.ready_corpus(name))


@lru_cache(maxsize=1)
def _personal(texts: tuple[str, ...]) -> Personal:
    return Personal(texts)


def _assemble(workspace: Workspace, sources: list[Source], personal: bool) -> Predictor:
    if len(sources) > 1:
        own, other = sources
        own.weight = workspace.derived("weight", own_weight, other.layer.ngram_layer) if own.corpus else 0.5
        other.weight = 1 - own.weight
    notes = workspace.store[workspace.name].notes()
    return Predictor(
        sources,
        _personal(tuple(notes.learned)) if personal else Personal(),
        BlockList.noted(notes),
    )


def predictor_of(workspace: Workspace, other: str | None = None, personal: bool = True) -> Predictor:
    """The current corpus's predictor, waiting for it or building it if need be."""
    names = [workspace.name, *([workspace.existing(other)] if other else [])]
    if len(set(names)) < len(names):
        raise UserError(f"{other} is the current corpus. --with takes another one.")
    return _assemble(
        workspace, [source for name in names if (source := _source(workspace, name, True))], personal
    )


def ready_predictor(workspace: Workspace) -> Predictor | None:
    source = _source(workspace, workspace.name, wait=False)
    return _assemble(workspace, [source], personal=True) if source else None


def remember_text(workspace: Workspace, name: str, text: str, unshown: bool = False) -> None:
    with workspace.store[name].editing_notes() as notes:
        notes.learned.append(text)
        if unshown:
            notes.unshown.append(text)
