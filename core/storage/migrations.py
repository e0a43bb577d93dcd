"""Bringing the records of an older format up to date. Each step takes those of one version to the next."""

from typing import Any


def _from_version_1(records: list[Any]) -> None:
    for record in records:
        match record:
            case {"type": "Run", "fields": {"request": request, "output": {"ref": result}}}:
                records[result]["fields"].setdefault("request", request)
            case {"type": "Cover", "fields": {"has_output": has_output} as fields}:
                fields.setdefault("has_model", has_output)  # the output was always whole


_STEPS = [_from_version_1]
FORMAT_VERSION = len(_STEPS) + 1


def migrate(records: list[Any], version: int) -> None:
    """Records of a wrong shape may raise any exception."""
    for step in _STEPS[version - 1 :]:
        step(records)
