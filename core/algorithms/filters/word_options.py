"""Options that both word vector filters have, each in an order of its own."""

from core.algorithms.text.stemmers import NullStemmer
from core.algorithms.text.tokenizers import WordTokenizer
from core.scheme.kinds.text import Stemmer, Tokenizer
from core.scheme.options import attribute_range, nested, switch, text


def attribute_indices() -> str:
    return attribute_range(
        "-R", "first-last", help="The attributes to convert. Those that are not strings stay as they are."
    )


def attribute_name_prefix() -> str:
    return text("-P", help="Put this before each word to name its attribute.")


def output_word_counts() -> bool:
    return switch("-C", common=True, help="Give how often a word occurs, not just 1 if it does.")


def tf_transform() -> bool:
    return switch(
        "-T", label="TFTransform", common=True, help="Replace each value v by ln(1 + v), so that repeats count less."
    )


def idf_transform() -> bool:
    help_text = "Multiply by ln(texts / texts with the word), to favour rare words."
    return switch("-I", label="IDFTransform", common=True, help=help_text)


def lower_case_tokens() -> bool:
    return switch("-L", common=True, help="Count The and the as one word.")


def stemmer() -> Stemmer:
    return nested(
        "-stemmer", NullStemmer(), base=Stemmer, bare=True, common=True, help="How words are reduced to their stems."
    )


def tokenizer() -> Tokenizer:
    return nested(
        "-tokenizer", WordTokenizer(), base=Tokenizer, bare=True, common=True, help="How a text is cut into words."
    )
