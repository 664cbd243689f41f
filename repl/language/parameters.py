"""Kinds of argument that many commands share."""

from typing import Annotated

from wordshell.repl.language.declaring import Param, Takes
from wordshell.repl.language.grammar import Item

Word = Annotated[str, Param("WORD", kind="word", required=True)]
Words = Annotated[list[str], Param("WORD...", kind="word", takes=Takes.VALUES, required=True)]
Text = Annotated[str, Param("TEXT", kind="text", takes=Takes.TEXT)]
Phrase = Annotated[str, Param("PHRASE", kind="word", takes=Takes.TEXT, required=True)]
CorpusName = Annotated[str, Param("NAME", kind="corpus", required=True)]
Sel = Annotated[str, Param("SEL", kind="selection", takes=Takes.SELECTION)]
Sides = Annotated[list[Item], Param("SEL [vs SEL]", kind="selection", takes=Takes.ITEMS, required=True)]
File = Annotated[str, Param("FILE", kind="path", required=True)]
Paths = Annotated[list[str], Param("PATH...", kind="path", takes=Takes.VALUES, required=True)]
