"""What surrounds every page: the title, the language, Share and the prose."""
