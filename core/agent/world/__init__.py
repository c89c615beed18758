"""What the application cannot see: the wire, and the service with its database."""
