"""The installers that a host can be read for."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .kubeadm import KubeadmLayout, KubesprayLayout
from .openshift import OpenShiftLayout

LAYOUTS = {layout.name: layout for layout in (OpenShiftLayout(), KubeadmLayout(), KubesprayLayout())}
