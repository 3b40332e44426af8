"""How Sphinx builds the manual that travels in the add-on."""

project = "Weather Cycle"
extensions = ["myst_parser"]
myst_heading_anchors = 3
html_title, html_theme = project, "furo"
html_copy_source = html_show_copyright = html_use_index = False
exclude_patterns = ["architecture.md", "development.md"]  # they are about the checkout
