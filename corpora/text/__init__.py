"""What a word is: the tokenizer, languages, stop words and profanity."""
