"""Commands that the site typesets and that LaTeX, with the packages that we load, does not have."""

SYMBOLS = frozenset(
    """Alpha Beta Chi Complex Dagger Darr Epsilon Eta Harr Iota Kappa Larr Lrarr Mu N Nu Omicron R
    Rarr Reals Rho Tau Uarr VDash Yleft Yright Z Zeta alef alefsym arcctg arceq arctg argmax argmin
    ascnode awint bigcupdot bigdoublevee bigdoublewedge bigsqcap bull cent ch cirfnint clubs cnums
    coloncolon coloncolonapprox coloncolonequals coloncolonminus coloncolonsim colonequals
    colonminus cosec cotg ctg cth dArr darr degree diamonds dotsminusdots eqdef equalscolon erf erfc
    euro exist fcmp fint gt hArr harr hearts iddots image imageof infin intBar intbar intclockwise
    isin kernelcontraction lAngle lArr lBrace lang larr lightning llangle llbracket llparenthesis
    lrArr lrarr lt mapsfrom measeq minuscolon minuscoloncolon minuso natnums nequiv ngtrless
    ngtrsim nlessgt notni nsubset nsupset oiiint oiint ointctrclockwise omicron origof plim plusmn
    questeq rAngle rArr rBrace rang rarr reals rrangle rrbracket rrparenthesis rupee sect sgn sh
    simcoloncolon spades stareq sub sube sumint supe tg thetasym uArr uarr veeeq wedgeq
    weierp""".split()  # noqa: SIM905
)
"""Each is spelled with the characters that the site shows for it."""

_STRUCK = r"\strikethrough{%s}{#1}"
DEFINITIONS = {
    name: body
    for body, names in {
        r"\langle{#1}\rvert": "bra",
        r"\lvert{#1}\rangle": "ket",
        r"\langle{#1}\rangle": "braket",
        r"\{{#1}\}": "set",
        r"\left\langle{#1}\right|": "Bra",
        r"\left|{#1}\right\rangle": "Ket",
        r"\left\langle{#1}\right\rangle": "Braket",
        r"\left\{{#1}\right\}": "Set",
        r"{}^{#1}\!/_{#2}": "nicefrac sfrac",
        r"\mathbb{#1}": "mathds mathbbm",
        r"\boldsymbol{#1}": "mathbfit symbf",
        r"\mathsf{#1}": "mathsfit",
        r"\overline{#1}": "widebar overlinesegment",
        r"\cdot": "sdot",
        r"\hline": "hdashline",
        r"\text{#3}": "multirow",
        r"\begin{aligned}#1\end{aligned}": "eqalign",
        r"\overset{\frown}{#1}": "overarc overparen overgroup",
        r"\underset{\smile}{#1}": "underparen undergroup",
        r"\underset{\sim}{#1}": "utilde",
        r"\overset{\Longrightarrow}{#1}": "Overrightarrow",
        r"\overset{\leftharpoonup}{#1}": "overleftharpoon",
        r"\overset{\rightharpoonup}{#1}": "overrightharpoon",
        r"\check{#1}": "widecheck",
        r"\not{#1}": "slashed",
        r"\angle{#1}": "phase",
        r"\overline{#1}|": "angl",
        r"\overline{n}|": "angln",
        r"\overset{#1}{=}": "xlongequal",
        r"\overset{#1}{\rightleftarrows}": "xtofrom",
        r"\overset{#1}{\twoheadleftarrow}": "xtwoheadleftarrow",
        r"\overset{#1}{\twoheadrightarrow}": "xtwoheadrightarrow",
        r"\overset{#1}{\cancel{#2}}": "cancelto",
        _STRUCK % "(a.south west)--(a.north east)": "cancel",
        _STRUCK % "(a.north west)--(a.south east)": "bcancel",
        _STRUCK % "(a.south west)--(a.north east) (a.north west)--(a.south east)": "xcancel",
        _STRUCK % "(a.west)--(a.east)": "sout",
        r"\tikz[baseline=(a.base)]{\node[inner sep=0pt](a){$#2$};\draw#1;}": "strikethrough",
    }.items()
    for name in names.split()
}

NOT_IN_LATEX = SYMBOLS | DEFINITIONS.keys()
