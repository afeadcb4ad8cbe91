title: From a Parabola to Handwritten Digits
author: the course's authors
copyright: "2027"
logo: ""  # the path of a picture
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", venv, _build, kit, node_modules]

# The stored outputs are shown. tools/extension.py runs the notebooks through nbval.
execute:
  execute_notebooks: "off"

# Leave these empty to take them from GitHub Actions or the git remote.
repository:
  url: ""
  branch: ""

# The site's address. Leave it empty for the repository's GitHub Pages.
html:
  baseurl: ""
  favicon: book/_static/favicon.svg  # the picture in the browser's tab

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: https://mybinder.org
  jupyterhub_url: ""

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

sphinx:
  recursive_update: true
  local_extensions:
    tools.extension: .
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
  config:
    include_patterns: ["book/**"]
    autodoc_typehints: none  # NumPy's types, written out, bury the names
    autodoc_preserve_defaults: true
    myst_heading_anchors: 3
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the {type}
    nb_code_prompt_hide: Hide the {type}
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [book.js]
    html_context: {default_mode: auto}
    html_theme_options:
      use_fullscreen_button: false
      navbar_persistent: []  # without this, the phone's chapter menu does not open
