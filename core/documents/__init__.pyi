from .blocks import Document as Document
from .text import document_text as document_text
from .word import word_document as word_document
