"""One module for each kind of question: what it holds, its steps, their sound routes and their typical slips."""
