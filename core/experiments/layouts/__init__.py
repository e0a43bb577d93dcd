"""An analysis in Weka's layouts: plain text, CSV, LaTeX and HTML."""
