"""Words that are no stop words, yet turn up in every subject and so would head every topic."""

_FILLERS = {
    "en": """said say says saying told mr mrs ms one two three first last next new year years time many much
        get gets got getting go goes going went make makes made making take takes took like well even
        still way know think want need see really already yet however another every something anything
        thing things ok okay oh yes yeah yep nope hi hey lol haha thanks im dont cant thats
        use uses used using try tries tried trying help please anyone someone everyone anybody somebody
        good nice cool great sure right maybe probably actually basically pretty bit lot stuff guys
        hello thank thx sorry btw tbh omg lmao hahaha hehe hmm ah wow gonna wanna heh
        ive doesnt didnt isnt wont whats theres though seems
        babe babes bae hun darling sweetie sweetheart dude bro xx xxx xoxo""",
    "es": """dijo dice decir ser hacer hace hecho va vamos van voy ir así aquí ahí ahora entonces pues
        bueno bien vez dos cada si tan toda todas cosa cosas puede creo sé vale hola gracias jaja jajaja
        jeje porfa cariño""",
}


def fillers_of(languages: list[str]) -> list[str]:
    return [word for language in languages for word in _FILLERS.get(language, "").split()]
