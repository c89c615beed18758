"""Did It Happen? Start it with `streamlit run app.py`."""

import streamlit as st

from pages.widgets.course import ICON, navigation

st.set_page_config(page_icon=ICON, layout="wide")
navigation().run()
