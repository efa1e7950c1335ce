"""Tests, doctests and the docs' examples go by words alone: no vectors, no language model."""

from importlib.util import find_spec

import pytest

from advisor.catalog.search.model_loading import download_embedding_model, load_embedder
from advisor.errors import AdvisorError

pytest_plugins = ["tests.postgres"]

# The extra cannot be installed on a Python for which onnxruntime has no wheel.
collect_ignore = (
    [] if find_spec("faster_whisper") else ["advisor/frontends/voice", "tests/frontends/voice"]
)


@pytest.fixture(scope="session", autouse=True)
def _words_alone(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ADVISOR_MEANING", "off")
        patch.setenv("ADVISOR_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("ADVISOR_MODEL", raising=False)
        yield


@pytest.fixture(scope="session")
def _model_at_hand():
    if find_spec("onnxruntime") is None:
        pytest.skip("needs the extra meaning")
    try:
        download_embedding_model()
    except AdvisorError as error:
        pytest.skip(str(error))


@pytest.fixture
def meaning(_model_at_hand, monkeypatch):
    """Switches the real embedding model on. Load a fresh catalog: each remembers its `vectors`."""
    monkeypatch.delenv("ADVISOR_MEANING")
    assert load_embedder(), "The model is downloaded, but does not load."
