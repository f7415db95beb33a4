"""The names that tilemap-parser keeps under `parser`."""
