"""Open Knowledge Format bundles: reading, validating, importing and upkeep."""
