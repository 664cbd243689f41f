"""What is stored about every model. Each kind adds its own keys, in its `settings.py`."""

from typing import Any, TypedDict, cast

from wordshell.corpora.store.bundles import Bundle


class ModelMeta(TypedDict, total=False):
    settings: dict[str, Any]  # the fields of its settings class, when it was built
    seconds: float
    imported: str  # the name of the file, for a model made by another tool


def model_meta(model: Bundle) -> ModelMeta:
    return cast(ModelMeta, model.meta)
