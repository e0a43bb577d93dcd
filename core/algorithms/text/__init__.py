"""From text to terms: tokenizers, stemmers, stop words, and counting."""
