"""Sphinx's settings. `make docs` builds the site from the pages here and from the docstrings."""

import pacenv

project = "pacenv"
release = pacenv.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]
templates_path = ["_templates"]
exclude_patterns = ["_templates"]

html_theme = "furo"
html_title = f"pacenv {release}"
html_show_copyright = False

# The pages link to headings as they do on a Git host.
myst_heading_anchors = 4

# In a docstring, `word` is code, as it is in the pages.
default_role = "literal"
smartquotes = False
napoleon_use_ivar = True
add_module_names = False
maximum_signature_line_length = 80
toc_object_entries_show_parents = "hide"

autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
autodoc_mock_imports = ["jax", "pettingzoo", "pygame", "stable_baselines3"]
