"""The stage: one illustrated scene that plays any run, from its events alone."""
