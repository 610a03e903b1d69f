"""The teacher's screens on Classes. `screens.py` says which is drawn when."""
