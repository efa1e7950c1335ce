"""Finding the embedding model, downloading it once, and saying so when it cannot be had."""

import logging
import os
from functools import cache
from pathlib import Path
from threading import Lock

from advisor.catalog.search.embedder import MODEL_FILES, Embedder
from advisor.catalog.search.telemetry import disable_telemetry
from advisor.errors import AdvisorError, requires_extra

SETTING = "ADVISOR_MEANING"  # "off", or a model's folder
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_PATIENCE_SECONDS = 3

_log = logging.getLogger(__name__)
_loading = Lock()


def load_embedder() -> Embedder | None:
    """Return the model that all catalogs share, or None if it is switched off or unavailable.

    A process tries once, and logs one warning if that fails.
    """
    setting = os.environ.get(SETTING, "")
    if setting.lower() == "off":
        return None
    with _loading:
        return _load_once(setting)


@cache
def _load_once(folder: str) -> Embedder | None:
    try:
        with requires_extra("meaning", "Search by meaning"):
            disable_telemetry()  # fails without onnxruntime, so nothing is downloaded in vain
            return _open_model(Path(folder).expanduser() if folder else download_embedding_model())
    except AdvisorError as error:
        _log.warning("Going by words alone (%s=off hides this). %s", SETTING, error)
        return None


def _open_model(folder: Path) -> Embedder:
    try:
        return Embedder(folder)
    except ModuleNotFoundError:
        raise
    except Exception as error:  # onnxruntime and tokenizers have no narrower base
        raise AdvisorError(
            f"The model in {folder} cannot be read ({_cause(error)}). "
            f"It needs sound copies of {' and '.join(MODEL_FILES)}."
        ) from error


def download_embedding_model() -> Path:
    """Return the model's folder in the Hugging Face cache, downloading only what is missing."""
    import huggingface_hub as hub

    paths = [hub.try_to_load_from_cache(REPOSITORY, f, revision=REVISION) for f in MODEL_FILES]
    if not all(isinstance(path, str) for path in paths):
        try:
            # A download retries for a long time when offline, so one short request goes first.
            address = hub.hf_hub_url(REPOSITORY, MODEL_FILES[0], revision=REVISION)
            patience = float(os.environ.get("HF_HUB_ETAG_TIMEOUT", _PATIENCE_SECONDS))
            hub.get_hf_file_metadata(address, token=False, timeout=patience)
            paths = [
                hub.hf_hub_download(REPOSITORY, name, revision=REVISION, token=False)
                for name in MODEL_FILES
            ]
        except Exception as error:  # the hub's errors have no narrower base
            raise AdvisorError(
                f"The model for search by meaning could not be downloaded ({_cause(error)}). "
                f"Start again when online, or set {SETTING} to a copy of {REPOSITORY}."
            ) from error
    return Path(paths[0]).parent


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
