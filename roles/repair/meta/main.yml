---
galaxy_info:
  author: The nodedoctor authors
  description: Apply the safe fixes that are asked for
  license: GPL-3.0-or-later
  min_ansible_version: "2.9"
dependencies: []
