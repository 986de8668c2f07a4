"""The application: settings, storage, services, images, Discord commands and the CLI."""
