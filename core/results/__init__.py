"""What a result list holds: where the data came from, what was asked for, and what came of it."""
