"""Did It Happen? Start it with `streamlit run app.py`."""

import streamlit as st

from core.serving.memory import give_back_large_blocks, set_modules_aside
from pages.widgets.course import navigation
from pages.widgets.internals import empty_the_session_at_its_end, lighten_streamlit

give_back_large_blocks()
set_modules_aside()
lighten_streamlit()
empty_the_session_at_its_end()
st.set_page_config(layout="wide")
navigation().run()
