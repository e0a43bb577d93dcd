"""The options that J48 and PART have in common. Each is a function, since their order on the command line differs."""

from typing import Protocol

from core.scheme.options import integer, real, switch


class _Pruning(Protocol):
    @property
    def unpruned(self) -> bool: ...
    @property
    def reduced_error_pruning(self) -> bool: ...


def holds_out(scheme: _Pruning) -> bool:
    return scheme.reduced_error_pruning


def estimates_errors(scheme: _Pruning) -> bool:
    return not (scheme.unpruned or scheme.reduced_error_pruning)


def reduced_error() -> bool:
    return switch("-R", common=True, help="Prune by the errors on rows held back from growing, not by an estimate.")


def mdl_correction() -> bool:
    return switch(
        "-J", True, label="useMDLcorrection", help="Charge a numeric attribute for the number of cuts that it offers."
    )


def midway_threshold() -> bool:
    return switch(
        "-doNotMakeSplitPointActualValue", help="Keep a threshold midway, not lowered to a value in the data."
    )


def holdout_parts() -> int:
    return integer("-N", 3, least=2, listed=holds_out, help="Reduced-error pruning holds back one of this many parts.")


def holdout_seed() -> int:
    return integer("-Q", 1, listed=holds_out, help="Seeds the shuffle of reduced-error pruning.")


def confidence(help: str) -> float:
    return real("-C", 0.25, above=0, below=1, single_precision=True, common=True, listed=estimates_errors, help=help)
