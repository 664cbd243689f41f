"""Standing the everyday model behind a predictor's corpora, and telling their languages apart."""

from wordshell.corpora.samples import EVERYDAY
from wordshell.models.opened import OpenCorpus
from wordshell.models.predictor.everyday.layer import everyday_layer
from wordshell.models.predictor.mixing import own_weight
from wordshell.models.predictor.suggestions.blending import Source
from wordshell.models.predictor.suggestions.sentence_language import SentenceLanguage, corpus_rates

# The weight is fitted to the corpus's own text, and what is typed is less like the corpus than that.
LIKENESS = 0.6


def with_everyday(opened: OpenCorpus, sources: list[Source]) -> list[Source]:
    layer, corpus = everyday_layer()[0], sources[0].corpus
    weight = LIKENESS * (opened.cached("weight against everyday", own_weight, corpus, layer) if corpus else 1)
    ahead = [Source(source.name, source.layer, source.corpus, source.weight * weight) for source in sources]
    return [*ahead, Source(EVERYDAY, layer, None, 1 - weight)]


def sentence_language(opened: OpenCorpus, sources: list[Source], everyday: bool) -> SentenceLanguage:
    corpora = [source.corpus for source in sources if source.corpus]
    if not everyday and len({name for corpus in corpora for name in corpus.languages.values}) < 2:
        return SentenceLanguage()
    tables = [opened.cached(f"word rates {at}", corpus_rates, corpus) for at, corpus in enumerate(corpora)]
    return SentenceLanguage([*tables, everyday_layer()[1]] if everyday else tables)
