"""What `serve.py` adds to Streamlit's server: compressed files, and a first page of our own."""
