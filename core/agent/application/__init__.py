"""The application checks, sends and reports. It knows only what a message told it."""
