"""All that we use of Streamlit beyond its documented interface. pyproject.toml pins the version that has it.

The browser's side of this is assets/site/streamlit.js and streamlit.css.
"""
