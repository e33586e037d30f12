title: My library
