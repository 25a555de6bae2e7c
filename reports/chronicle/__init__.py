"""A campaign's chronicle: one HTML page that needs nothing else."""
