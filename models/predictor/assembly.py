"""Putting a corpus's predictor together from its stored models and the user's notes."""

from wordshell.corpora.corpus import Corpus
from wordshell.corpora.errors import UserError
from wordshell.corpora.store.bundles import Bundle
from wordshell.models.block_list import BlockList
from wordshell.models.opened import OpenCorpus
from wordshell.models.predictor.everyday.backing import sentence_language, with_everyday
from wordshell.models.predictor.everyday.layer import everyday_layer
from wordshell.models.predictor.layers import Layer, NgramLayer
from wordshell.models.predictor.mixing import own_weight
from wordshell.models.predictor.neural.network import NeuralLayer
from wordshell.models.predictor.ngram.imported import ImportedLayer
from wordshell.models.predictor.ngram.model import Ngrams
from wordshell.models.predictor.suggestions.blending import Source
from wordshell.models.predictor.suggestions.learned import personal_layer
from wordshell.models.predictor.suggestions.personal import Personal
from wordshell.models.predictor.suggestions.suggesting import Predictor
from wordshell.models.registry import LANGUAGE, NETWORK, PREDICTOR


def open_ngrams(bundle: Bundle, corpus: Corpus | None) -> NgramLayer:
    return (NgramLayer if corpus else ImportedLayer)(Ngrams(bundle, corpus))


def _source(opened: OpenCorpus) -> Source:
    ngrams = opened.model(PREDICTOR)
    layer: Layer = ngrams
    # The n-grams answer alone until the network is there, and a network from other training text stays out.
    if (network := opened.ready_model(NETWORK)) and network.fits(ngrams.ngrams.bundle):
        layer = NeuralLayer(ngrams, network)
    return Source(opened.name, layer, opened.ready_corpus())


def assemble(
    opened: OpenCorpus, other: OpenCorpus | None, personal: bool, everyday: bool = False
) -> Predictor:
    """`other` is mixed in by a fitted weight. With `personal`, what the user taught lies over both."""
    if other is opened:
        raise UserError(f"{opened.name} is the current corpus. --with takes another one.")
    sources = [_source(opened)]
    if other:
        own, theirs = sources[0], _source(other)
        own.weight = (
            opened.cached("weight", own_weight, own.corpus, theirs.layer.ngram_layer) if own.corpus else 0.5
        )
        theirs.weight = 1 - own.weight
        sources.append(theirs)
    pretrained, lost = opened.ready_model(LANGUAGE), None
    if pretrained and not (pretrained.is_available() and pretrained.fits(sources[0].layer.ngram_layer)):
        lost, pretrained = pretrained.name, None
    sources = with_everyday(opened, sources) if everyday else sources
    notes = opened.stored.notes()
    return Predictor(
        sources,
        personal_layer(opened, notes.learned) if personal else Personal(),
        BlockList.noted(notes),
        pretrained,
        lost,
        language=sentence_language(opened, sources, everyday),
        dictionary=everyday_layer()[0].vocabulary if pretrained else None,
    )
