"""`serve`: an SSH server whose only service is the playground."""
