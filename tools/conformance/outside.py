"""Tells the programs that could touch something outside themselves, which the nets must not run on Rakudo."""

import re

_OUTSIDE = re.compile(
    r"\b(?:run|shell|qq?x|Qx|Proc|spurt|slurp|open|unlink|mkdir|rmdir|chdir|indir|chmod|chown|copy|move|rename"
    r"|symlink|link|dir|prompt|getc|IO|NativeCall|native|EVALFILE|signal|sleep|Thread|Promise|Supply|Supplier"
    r"|Channel|Semaphore|start|await|react|supply|whenever|hyper|race|Scheduler|Telemetry|repl|CompUnit|Inline)\b"
    r"(?<!is copy)"
    r"|[$%@]\*(?:IN|ARGFILES|ENV|CWD|HOME|TMPDIR|PID|USER|GROUP|KERNEL|DISTRO|VM|EXECUTABLE|REPO|SCHEDULER|THREAD)"
    r"|(?<![.\w-])(?:get|lines|words)\s*(?:\(\s*\)|[;.{}]|$)",
    re.MULTILINE,
)


def touches_outside(program: str) -> bool:
    """Errs on the side of yes: files, processes, sockets, threads, the clock's delays and the environment."""
    return bool(_OUTSIDE.search(re.sub(r"(?m)(?:^|\s)#\s.*$", "", program)))
