"""Test hosts with real systemd, sshd, DNS and Kubernetes, in a network that has no way out."""
