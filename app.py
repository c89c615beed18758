"""Did It Happen? Start it with `streamlit run app.py`."""

import streamlit as st

from pages.widgets.course import navigation

st.set_page_config(layout="wide")
navigation().run()
