title: A varied library
