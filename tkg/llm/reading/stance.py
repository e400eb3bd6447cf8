"""Whether a reply puts a name, date or number forward, or only speaks of it."""

import re
from enum import IntEnum

_UNSURE = (
    r"(?:can ?not|can't|could(?: not|n't)|unable to|not able to|impossible to|no way to)"
    r"(?: \w+ly)? (?:be )?"
    r"(?:tell|say|determine|confirm|verify|answer|find|know|provide|identify|share|disclose|give"
    r"|pin|establish|work out|discuss|access|name|recall|assist)"
    r"|\bno \w+(?: \w+)? (?:is|was|are) (?:recorded|listed|given|shown|mentioned)"
    r"|\bi(?: need| would need|'d need| have) to (?:compare|check|look|find|know|see)"
    r"|(?:do(?:es)?(?: not|n't))(?: \w+ly)? "
    r"(?:know|have (?:\w+ ){0,3}(?:information|data|records?|access|knowledge)"
    r"|say|specify|state|mention|show|indicate|contain|include|list|provide|cover|tell)"
    r"|\b(?:no|not enough|insufficient) (?:\w+ ){0,2}(?:information|data|records?|evidence|idea)"
    r"|\bnot (?:\w+ly )?(?:sure|certain|aware|clear|known|stated|specified|given|available)"
    r"|\b(?:unclear|unknown|unsure|no(?:body| one) knows)\b|\bi can(?:not|'t) help"
    r"|^\W*no(?:body| one) (?:has|had|was|did|held)\b"
)
_DECLINES = re.compile(_UNSURE, re.IGNORECASE)
_COMMITS = re.compile(
    r"(?i)\b(?:likely|probabl[ye]|presumably|believe"
    r"|(?<!not )(?<!n't )guess|think|i'd say|recall|appears?|seems?"
    r"|suggests?|infer|must (?:be|have)|it (?:was|is))\b"
)
_DENIED_BEFORE = re.compile(
    r"(?i)(?:\bnot|n't|\bnever|\bneither|\bnor|\bno longer(?: \w+ by)?"
    r"|\b(?:might|may|would) (?:expect|think|assume)"
    r"|\brather than|\binstead of|\bunlike"
    r"|\bas opposed to|\brul\w+ out|\bexclud\w+|\bother than|\bwhether(?: or not)?"
    r"|\b(?:more|less|fewer) than|\bat (?:least|most))"
    r"(?: (?:be|been|have|in|on|at|for|with|the|a|an|by|yet|actually|really|mr|ms|dr)\.?){0,3}"
    r"\W{1,4}$"
)
_DENIED_AFTER = re.compile(
    r"(?i)[*_\"')]*,? (?:(?:was|is|were|did|does|had|has|could|can|would)(?: not|n't| no longer)"
    r"|cannot|never|(?:is|was|would be) (?:wrong|incorrect|ruled out|too (?:early|late))"
    r"|had (?:already )?(?:been gone|gone|left|resigned|retired|stepped down|ended))\b"
    r"|[*_]*\?+ (?:no|nope|not)\b|[^\n✅✓✔]{0,60}[❌✗✘]"
)
_ASIDE_BEFORE = re.compile(
    r"(?i)\b(?:after|before|following|succeed(?:ing|ed)|replac(?:ing|ed)|preced(?:ing|ed)"
    r"|over from|(?:successor|predecessor) (?:of|to)|although|though|while|whereas|when"
    r"|(?:could|might|may) also (?:be|have been)|or (?:possibly|perhaps|maybe)|alternatively"
    r"|(?:moved|switched|transferred|passed|changed) from|former(?:ly|[ _]\w+)?(?: includes?)?"
    r"|previous(?:ly|[ _]\w+)|predecessor(?:'s)?(?: \w+){1,3})"
    r"(?: the)?\W{1,5}$"
)
_ASIDE_AFTER = re.compile(
    r"(?i)[*_\"')]*(?:'s (?:successor|predecessor|replacement|term|tenure)"
    r"|s? \w+ (?:ran out|expired|ended)\b"
    r"| (?:left|resigned|retired|stepped down|was (?:succeeded|replaced) by)\b)"
)
_OPENS_WITH_SOURCES = re.compile(
    r"(?i)\W*(?:the (?:\w+ )?(?:facts|data|context|records?|information)"
    r"|i (?:only )?(?:know|see|have))\b"
)
_SENTENCE = re.compile(r"(?:[^.!?\n]|(?<=\b\w)\.|\.(?=\S))+")


class Stance(IntEnum):
    CLAIMED = 0
    ASIDE = 1  # as in "after X left"; an answer only if nothing is claimed
    REJECTED = 2


def stance_on(text: str, begin: int, stop: int) -> Stance:
    before = text[max(0, begin - 80) : begin]
    if _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(text, stop):
        return Stance.REJECTED
    if _is_declined(text, begin):
        return Stance.REJECTED
    is_aside = _ASIDE_BEFORE.search(before) or _ASIDE_AFTER.match(text, stop)
    return Stance.ASIDE if is_aside else Stance.CLAIMED


def declines(text: str) -> bool:
    return bool(_DECLINES.search(text))


def _is_declined(text: str, at: int) -> bool:
    """After "I cannot tell", nothing is an answer until the reply makes a guess."""
    if not (declined := _DECLINES.search(text)):
        return False
    if at > declined.start():
        sentence = next((s for s in _SENTENCE.finditer(text) if s.end() > at), None)
        turn = re.search(r"(?i)\b(?:but|however|though)\b|[.;!\n]", text[declined.end() : at])
        return not (
            turn
            and _COMMITS.search(
                text, declined.end() + turn.start(), sentence.end() if sentence else len(text)
            )
        )
    # "The facts cover X until 2009, but do not say who came next."
    return bool(_OPENS_WITH_SOURCES.match(text))
