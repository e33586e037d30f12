site_name: claimbook
site_description: Knowledge-base sites for mathematics, with every number recomputed from the text

theme:
  name: material

plugins:
  - claimbook

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.superfences
  - toc:
      permalink: true

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Library: library.md
  - Graph: graph.md
  - Report: report.md
  - Manual:
      - tutorial.md
      - documents.md
      - format.md
      - book.md
      - claims.md
      - grammar.md
      - data.md
      - analysis.md
      - builtins.md
      - figures.md
      - rules.md
      - commands.md
      - editors.md
      - site.md
      - browsing.md
      - ci.md
      - importing.md
      - formal.md
      - api.md
      - performance.md
      - architecture.md
