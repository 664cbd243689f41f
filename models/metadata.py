"""What is stored about every model. Each kind adds its own keys, in its `settings.py`."""

from typing import Any, TypedDict, cast

from wordshell.corpora.store.bundles import Bundle


class Unseen(TypedDict):
    """The text that `add` has brought since a model was fitted."""

    documents: int
    words: int


class ModelMeta(TypedDict, total=False):
    settings: dict[str, Any]  # the fields of its settings class, when it was built
    seconds: float
    unseen: Unseen
    imported: str  # the name of the file, for a model made by another tool


def model_meta(model: Bundle) -> ModelMeta:
    return cast(ModelMeta, model.meta)
