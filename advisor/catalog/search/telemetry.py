"""Keeping the libraries that fetch and run models from reporting their use."""

import os
import sys


def disable_telemetry() -> None:
    """Turn off the telemetry of onnxruntime, which this imports, and of the Hugging Face hub.

    Call it before any model is fetched or loaded.
    """
    # Each library reads its variable once, as it loads.
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    if hub_settings := sys.modules.get("huggingface_hub.constants"):
        vars(hub_settings).update(HF_HUB_DISABLE_TELEMETRY=True)

    import onnxruntime

    # For a program that imported it first, and for Windows builds that ignore the variable.
    onnxruntime.disable_telemetry_events()
