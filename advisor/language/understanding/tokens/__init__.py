"""Tokenisation: this stage takes text, and gives tokens with their stems and positions.

tokenizer     `Token`, and text to tokens
spelling      the correction of typos
numerals      numbers in words: "a hundred and fifty"
word_classes  closed classes of English words, and how common a word is
"""
