"""The lesson's material, which the checker does not need."""
