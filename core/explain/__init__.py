"""The working behind a result, as documents. Scores come from the learners themselves."""
