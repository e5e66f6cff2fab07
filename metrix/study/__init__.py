"""Compare pipelines on tables of metrics: protocols, measures, statistics and presets."""
