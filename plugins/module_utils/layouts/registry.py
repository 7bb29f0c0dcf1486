"""The installers that a host can be read for."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .kubeadm import KubeadmLayout, KubesprayLayout
from .openshift import OpenShiftLayout

LAYOUTS = {layout.name: layout for layout in (OpenShiftLayout(), KubeadmLayout(), KubesprayLayout())}
# With no installer given, a host has the first, unless only the second's unit is there.
DEFAULT_LAYOUT, OTHER_LAYOUT = OpenShiftLayout.name, KubeadmLayout.name
