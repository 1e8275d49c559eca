"""The BERT, RoBERTa and Longformer encoder that the readers are built on."""
