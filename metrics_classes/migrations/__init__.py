"""Alembic's revisions, which bring a database of any release up to `tables`."""
