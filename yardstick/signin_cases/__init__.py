"""The table that `run signin` goes through."""

from . import account, addresses, network, precedence, roles, saved_files, sources, tags, unknowns

_TOPICS = (precedence, sources, roles, account, addresses, network, tags, unknowns, saved_files)
CASES = [case for topic in _TOPICS for case in topic.CASES]
