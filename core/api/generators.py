"""Made-up data for scripts."""

from core.api.schemes import named
from core.dataset.table import Dataset
from core.scheme.base import Family
from core.scheme.kinds.generator import Generator
from core.support.notebook import progress_bar


@progress_bar()
def generate(configuration: str) -> Dataset:
    """The data that a generator's line, such as `Agrawal -n 1000 -F 2`, gives. The last attribute is the class."""
    generator: Generator = named("configuration", configuration, Family.GENERATOR)
    return generator.generate().data
