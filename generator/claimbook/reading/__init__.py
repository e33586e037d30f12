"""YAML and Markdown to the model, with source positions."""
