"""The built-in filters that work on columns."""

from core.scheme.packages import Entry


def _entry(path: str, name: str, *aliases: str) -> Entry:
    """`path` is the module under `core.filters`, whose folder is also the filter's place in the chooser."""
    return Entry(f"weka.filters.{path.partition('.')[0]}.attribute.{name}", f"core.filters.{path}:{name}", aliases)


ENTRIES = (
    _entry("supervised.discretize", "Discretize", "Discretise", "binning", "MDL"),
    _entry("supervised.nominal_to_binary", "NominalToBinary", "dummy variables"),
    _entry("unsupervised.add", "Add", "new attribute"),
    _entry("unsupervised.expressions", "AddExpression", "formula", "derived attribute"),
    _entry("unsupervised.add", "AddID", "row number"),
    _entry("unsupervised.scaling", "Center", "Centre"),
    _entry("unsupervised.discretize", "Discretize", "Discretise", "binning", "equal width", "equal frequency"),
    _entry("unsupervised.interquartile_range", "InterquartileRange", "IQR", "outliers"),
    _entry("unsupervised.nominal_to_binary", "MakeIndicator", "one against the rest"),
    _entry("unsupervised.expressions", "MathExpression", "MathsExpression", "formula", "logarithm"),
    _entry("unsupervised.nominal_to_binary", "NominalToBinary", "one-hot", "dummy variables"),
    _entry("unsupervised.type_changes", "NominalToString"),
    _entry("unsupervised.scaling", "Normalize", "Normalise", "min-max scaling"),
    _entry("unsupervised.type_changes", "NumericToBinary", "Binarize", "Binarise"),
    _entry("unsupervised.type_changes", "NumericToNominal", "categorical"),
    _entry("unsupervised.discretize", "PKIDiscretize", "PKIDiscretise"),
    _entry("unsupervised.principal_components", "PrincipalComponents", "PCA"),
    _entry("unsupervised.remove", "Remove", "delete attributes"),
    _entry("unsupervised.remove", "RemoveType"),
    _entry("unsupervised.remove", "RemoveUseless", "constant attributes"),
    _entry("unsupervised.remove", "Reorder", "move attributes"),
    _entry("unsupervised.replace_missing", "ReplaceMissingValues", "impute", "imputation"),
    _entry("unsupervised.scaling", "Standardize", "Standardise", "z-score"),
    _entry("unsupervised.type_changes", "StringToNominal"),
)
