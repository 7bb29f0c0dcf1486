---
# An execution environment needs nothing for this collection beyond ansible-core.
version: 1
dependencies: {}
