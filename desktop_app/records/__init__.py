"""The encrypted vault and the charts in it. The only package that touches SQL."""
