"""The tasks that the callback watches in any playbook that drives kubeadm."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..watch import KUBEADM, Watch, start_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..watch import Call

_VERB = r"\bkubeadm\W{1,6}(?:-\S+\W{1,6}){0,6}(init|join|upgrade\W{1,6}(?:apply|node))\b(?!\W{1,6}phase\b)"
_ONLY_MENTIONS = r"\b([ef]?grep|awk|sed|echo|pgrep|pkill)\b[^;&|\n]*"


def kubeadm_verb(call):
    # type: (Call) -> str | None
    """Return which of kubeadm's long commands a task runs."""
    found = "kubeadm" in call.text and re.search(_VERB, re.sub(_ONLY_MENTIONS, "", call.text))
    return re.split(r"\W", found.group(1))[0] if found else None


WATCHES = [Watch(KUBEADM, "command shell", test=kubeadm_verb), start_of("kubelet")]
