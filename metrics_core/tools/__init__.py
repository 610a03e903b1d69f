"""What puts the mathematics to work: reading files, running pretrained models, setting and marking homework."""
