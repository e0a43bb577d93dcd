"""Small general controls, which know nothing of schemes or results."""
