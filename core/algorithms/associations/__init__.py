"""Association rules: Apriori and FPGrowth, and the search for large (frequent) item sets that they share."""
