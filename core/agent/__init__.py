"""A model proposes, an application checks and reports, a service commits."""
