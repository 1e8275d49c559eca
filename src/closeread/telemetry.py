"""Turning off the usage reports of the libraries that closeread runs on."""

import os

TELEMETRY_OFF = {
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
}


def turn_off_telemetry() -> None:
    """Holds for this process and its children, for each library that is not yet imported."""
    os.environ.update(TELEMETRY_OFF)
