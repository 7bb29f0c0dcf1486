---
galaxy_info:
  author: The nodedoctor authors
  description: Predict what would fail the install
  license: GPL-3.0-or-later
  min_ansible_version: "2.9"
dependencies: []
