"""What several lessons use: the shell, a run's narration, the lab's link and the real model."""
