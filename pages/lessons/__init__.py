"""Each page's own settings, wording, templates and styles."""
