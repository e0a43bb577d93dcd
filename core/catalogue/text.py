"""The built-in schemes for text, and their parts."""

from core.scheme.packages import Entry

ENTRIES = (
    Entry(
        "weka.filters.unsupervised.attribute.StringToWordVector",
        "core.filters.unsupervised.string_to_word_vector:StringToWordVector",
        ("bag of words", "TF-IDF", "useStoplist"),
    ),
    Entry(
        "weka.classifiers.bayes.NaiveBayesMultinomial",
        "core.classifiers.bayes.naive_bayes_multinomial:NaiveBayesMultinomial",
        ("multinomial naive Bayes",),
    ),
    Entry("weka.core.tokenizers.AlphabeticTokenizer", "core.text.tokenizers:AlphabeticTokenizer"),
    Entry("weka.core.tokenizers.CharacterNGramTokenizer", "core.text.tokenizers:CharacterNGramTokenizer"),
    Entry("weka.core.tokenizers.NGramTokenizer", "core.text.tokenizers:NGramTokenizer", ("bigrams",)),
    Entry("weka.core.tokenizers.WordTokenizer", "core.text.tokenizers:WordTokenizer"),
    Entry("weka.core.stemmers.NullStemmer", "core.text.stemmers:NullStemmer"),
    Entry("weka.core.stemmers.SnowballStemmer", "core.text.stemmers:SnowballStemmer", ("Porter",)),
    Entry("weka.core.stopwords.Null", "core.text.stopwords:Null"),
    Entry("weka.core.stopwords.Rainbow", "core.text.stopwords:Rainbow", ("useStoplist",)),
    Entry("weka.core.stopwords.WordsFromFile", "core.text.stopwords:WordsFromFile"),
)
