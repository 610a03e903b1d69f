"""What puts the mathematics to work: reading files, fetching models, setting and marking homework."""
