"""Telling a comment from text that was meant to change the roll."""

import re

from rules.dice.cursor import FLAGS, IN_WORDS

_A_NUMBER = rf"(?:\d+|{IN_WORDS})(?:'?e?s)?\b"
_ARITHMETIC = rf"""
    ^(?:[\d+*/%^<>=!)]|[-(\[,.:&±\\]\s*[\d(¼-¾]|-\s*$) | [+*/<>=]\s*\d | (?<!\w)[-x]\s*\d
  | ^[^\x00-\x7f]\s*\d+\s*$  # any character at all may be someone's sign
  | ^(?:twice|thrice|doubled?|tripled?|half|halved?|{_A_NUMBER}\s+times)\s*$
  | ^(?:and|less|x)\s+{_A_NUMBER}\s*$
  | \b(?:plus|minus|times|(?:divided|multiplied)\s+by)\s+(?:the\s+)?(?:\d|(?:{IN_WORDS})s?\b)"""
_DICE = r"\b\d*d(?:\d|%) | \b\d+\s?d\b | \b\d+(?:[wкКдД]\d|df\b) | ^[кКдД]\d"
_KEEPING = rf"""
    \b(?:adv|advantage|disadv|disadvantage)\d*\b | ^dis\d*\b
  | (?:^|\b(?:take|drop|keep)\s+(?:the\s+)?)(?:highest|lowest)\b
  | \b(?:keep|drop|tak|ignor|discard|remov)(?:e|p?ing)?\s+(?:the\s+)?
    (?:(?:high|low)est\b|(?:(?:high|low)(?:er)?|best|worst|top|bottom)\s*(?:$|{_A_NUMBER}))
  | ^(?:best|worst)\s*$ | ^(?:top|bottom)\s+{_A_NUMBER}\s*$
  | \b(?:drop|keep|best|worst)\s+(?:the\s+)?(?:\d|(?:{IN_WORDS})s?\b)"""
_ROLLING_AGAIN = rf"""
    \bre-?\s?roll(?:ing|s)?\s+(?:(?:the|all|any|on|a|of)\s+)*
    (?:\d|{_A_NUMBER}|(?:miss|fail|success|hit|wound|save|double|low|high)[a-z]*\b)
  | ^(?:{_A_NUMBER}\s+explode|explod(?:e|es|ing))\s*$ | \bexplod(?:e|es|ing)\s+(?:on\s+)?(?:a\s+)?{_A_NUMBER}"""
_TARGETS = rf"""
    \d\+ | ^vs\.?\s*\d+\b | (?:^|\d\s+)or\s+(?:more|less|higher|lower|better|under|over)\b
  | \b(?:hit|hitting|wound|wounding|save|saving|succeed|success|successe)s?\s+on\s+(?:an?\s+)?{_A_NUMBER}
  | ^(?:min|max|minimum|maximum|at\s+least|at\s+most|over|under|above|below|target|then|count|needs?|needing)
    \s+{_A_NUMBER}(?:\s+each)?\s*$"""
_OTHER_BOTS = r"""
    ^(?:[a-z][a-z]?[<>=]?|min|max|exp|wng|hs[nkh])\d | \b(?:i[er]|r[or]|k[hl]|c[sf]|mi|ma)\d+\b
  | ^(?:[cefkprs]|i[er]|r[or]|k[hl]|c[sf]|s[ad]|ea|mt|nr|ul|xo|cpr|wng|hs[nkh])(?:\s|$)"""
_NOTATION = re.compile("\n|".join((_ARITHMETIC, _DICE, _KEEPING, _ROLLING_AGAIN, _TARGETS, _OTHER_BOTS)), FLAGS)


def looks_like_notation(text: str) -> bool:
    """Says whether some text could be dice, arithmetic or a rule for them, in any bot's notation or in words."""
    return text[:1].isnumeric() or bool(_NOTATION.search(text))
