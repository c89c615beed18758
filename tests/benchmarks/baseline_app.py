"""The plain way to build the softmax page: st.slider, plotly.express and a full rerun."""

import numpy as np
import plotly.express as px
import streamlit as st

temperature = st.slider("Temperature", 0.1, 3.0, 1.0, 0.05, key="temperature")
weights = np.exp(np.linspace(2, -2, 10) / temperature)
st.plotly_chart(px.bar(x=list("ABCDEFGHIJ"), y=weights / weights.sum()))
