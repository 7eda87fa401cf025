"""The app: param state, thin Panel views, and ipywidgets controls."""
