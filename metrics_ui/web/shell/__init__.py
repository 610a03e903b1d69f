"""What every page stands on: the view and its address, the session, the menu and the queue."""
