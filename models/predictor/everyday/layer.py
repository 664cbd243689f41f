"""The everyday model as a layer. It is built at first use and kept in the user's cache folder."""

import shutil
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from wordshell.corpora.store.atomic_files import draft_of
from wordshell.corpora.store.bundles import Bundle, Damaged, delete_bundle, read_bundle, write_bundle
from wordshell.corpora.store.folder import DERIVED_VERSION
from wordshell.corpora.vocabulary import ListedVocabulary
from wordshell.models.predictor.layers import NgramLayer
from wordshell.models.predictor.ngram.model import Ngrams
from wordshell.models.predictor.suggestions.sentence_language import WordRates
from wordshell.models.pretrained.cache import models_folder

LANGUAGES = ("en", "es")
MODEL_VERSION = 2  # Raise this when `estimating.py` gives other numbers.


def _keep(bundle: Bundle, folder: Path) -> None:
    draft = draft_of(folder)
    with suppress(OSError):  # Without a cache, it is built at each launch.
        folder.parent.mkdir(parents=True, exist_ok=True)
        write_bundle(draft, bundle)
        delete_bundle(folder)
        draft.rename(folder)
    shutil.rmtree(draft, ignore_errors=True)


def everyday_bundle() -> Bundle:
    texts = {code: Path(__file__).with_name(f"{code}.txt").read_text("utf-8") for code in LANGUAGES}
    digest = sha256(repr((MODEL_VERSION, DERIVED_VERSION, texts)).encode()).hexdigest()[:12]
    folder = models_folder() / f"everyday-{digest}"
    with suppress(Damaged, OSError):
        return read_bundle(folder)
    from wordshell.models.predictor.everyday.estimating import estimate

    _keep(bundle := estimate(texts), folder)
    return bundle


@cache
def everyday_layer() -> tuple[NgramLayer, WordRates]:
    bundle = everyday_bundle()
    ngrams = Ngrams(bundle, None)
    ngrams.vocabulary = ListedVocabulary(bundle.arrays)
    layer = NgramLayer(ngrams)
    return layer, WordRates(layer.vocabulary, LANGUAGES, bundle.arrays["rates"])
