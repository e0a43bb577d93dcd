"""Association rules: Apriori and FPGrowth, which find the same large (frequent) item sets in two ways."""
