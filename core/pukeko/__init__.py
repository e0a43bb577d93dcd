"""Weka's schemes and Weka's numbers, without Java.

    import pukeko

    weather = pukeko.load("weather.nominal")  # or a pandas DataFrame
    result = pukeko.evaluate("J48 -M 2", weather)
    print(pukeko.report(result))

The manual's page "Python API" lists all that is public. `core` is an older name for the same things.
"""

import core

__all__, __version__ = core.__all__, core.__version__


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'pukeko' has no attribute '{name}'")
    return getattr(core, name)


def __dir__() -> list[str]:
    return list(__all__)
