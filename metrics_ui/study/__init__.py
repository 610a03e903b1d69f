"""What a learner reads and answers around the stage. Nothing here needs a server."""
