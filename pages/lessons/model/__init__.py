"""What the pages that show the real model share."""
