site_name: My library
# site_url: https://example.org/my-library/
theme:
  name: material
plugins:
  - claimbook
