"""The package chiSquaredAttributeEval."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="Ranking attributes by chi-squared",
    description="Scores each attribute by how far its counts for each class are from what chance would give.",
    schemes=(
        Entry(
            "weka.attributeSelection.ChiSquaredAttributeEval",
            f"{__name__}.chi_squared:ChiSquaredAttributeEval",
            ("ChiSquared", "ChiSquare", "chi2"),
        ),
    ),
)
