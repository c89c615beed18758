"""Did It Happen? Start it with `streamlit run app.py`."""

import streamlit as st

from core.serving.memory import give_back_large_blocks
from pages.widgets.course import navigation

give_back_large_blocks()
st.set_page_config(layout="wide")
navigation().run()
