"""The Discord front end: one module per feature, translating between Discord and a service."""
