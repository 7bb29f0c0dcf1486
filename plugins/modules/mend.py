#!/usr/bin/python
# Copyright (c) 2026, the nodedoctor authors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = """
module: mend
short_description: Plan and make repairs, for the repair role
version_added: 1.0.0
author: The nodedoctor authors (!UNKNOWN)
description:
  - A step of the repair role, and no public interface.
options:
  step:
    description: Make the plan, carry out each host's part, or approve requests on a master.
    type: str
    required: true
    choices: [plan, hosts, requests]
"""

EXAMPLES = """
- name: Use it through the role
  ansible.builtin.import_role:
    name: nodedoctor.cluster.repair
"""

RETURN = """
acts:
  description: Whether the plan changes anything.
  returned: when O(step=plan)
  type: bool
"""
