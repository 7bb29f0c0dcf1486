---
# What release 1.0.0 offered. People's playbooks, scripts and rule files use these names.
modules: [
  approve_csrs, collect, guard, mend, node_facts, openstack_login, report, revive_unit, set_hostname, wait_for_node,
]
actions: [
  collect, guard, mend, report, wait_for_node,
]
module options: [
  approve_csrs.hosts, approve_csrs.installer, approve_csrs.installer=kubeadm, approve_csrs.installer=kubespray,
  approve_csrs.installer=openshift-ansible, approve_csrs.requester, approve_csrs.wait, collect.hosts,
  collect.hosts=masters, collect.hosts=others, collect.phase, collect.phase=diagnose, collect.phase=preflight,
  mend.step, mend.step=hosts, mend.step=plan, mend.step=requests, node_facts.cloud_config, node_facts.cloud_provider,
  node_facts.components, node_facts.evidence, node_facts.gather_subset, node_facts.hostname_override,
  node_facts.installer, node_facts.installer=kubeadm, node_facts.installer=kubespray,
  node_facts.installer=openshift-ansible, node_facts.installer_version, node_facts.lookup_names,
  node_facts.metadata_url, node_facts.ports, node_facts.role, node_facts.role=master, node_facts.role=node,
  node_facts.runtime, node_facts.runtime=containerd, node_facts.runtime=crio, node_facts.runtime=docker,
  node_facts.salt, node_facts.timeout, node_facts.variables, openstack_login.ca_text, openstack_login.config_path,
  openstack_login.config_text, openstack_login.timeout, openstack_login.unit, report.phase, report.phase=diagnose,
  report.phase=preflight, report.repairs, revive_unit.name, revive_unit.wait, set_hostname.name, set_hostname.restart,
  wait_for_node.installer, wait_for_node.installer=kubeadm, wait_for_node.installer=kubespray,
  wait_for_node.installer=openshift-ansible, wait_for_node.pods, wait_for_node.timeout,
]
facts and results: [
  approve_csrs.approved, approve_csrs.left, mend.acts, node_facts.ansible_facts, node_facts.ansible_facts.node_facts,
  node_facts.ansible_facts.node_facts.fqdn, node_facts.ansible_facts.node_facts.fqdn_source,
  node_facts.ansible_facts.node_facts.installer_node_name, node_facts.ansible_facts.node_facts.kubelet_node_name,
  node_facts.ansible_facts.node_facts.predicted_pod_names, node_facts.ansible_facts.node_facts.raw_hostname,
  node_facts.ansible_facts.node_facts.service, node_facts.ansible_facts.node_facts.unchecked, node_facts.evidence,
  openstack_login.login, report.cause, report.report_dir, revive_unit.undo, set_hostname.undo, wait_for_node.cause,
  wait_for_node.elapsed,
]
node facts: [
  certificates, dns, fqdn, fqdn_source, installer, installer_node_name, installer_node_name_source, kubelet_node_name,
  kubelet_node_name_source, network_manager, ports, predicted_pod_names, proxies, raw_hostname, runtime, service,
  unchecked,
]
callback options: [
  intercept.mode, intercept.report_dir, intercept.wait,
]
environment variables: [
  NODEDOCTOR_MODE, NODEDOCTOR_REPORT_DIR, NODEDOCTOR_WAIT,
]
ansible.cfg keys: [
  nodedoctor.mode, nodedoctor.report_dir, nodedoctor.wait,
]
roles: [
  diagnose, preflight, repair,
]
playbooks: [
  diagnose, preflight, repair,
]
variables: [
  nodedoctor_cloud_login, nodedoctor_control_plane_endpoint, nodedoctor_control_plane_groups, nodedoctor_evidence,
  nodedoctor_ignore_preflight_errors, nodedoctor_installer, nodedoctor_installer_dir, nodedoctor_installer_version,
  nodedoctor_kubeadm_config, nodedoctor_metadata_url, nodedoctor_node_name, nodedoctor_repair, nodedoctor_repair_wait,
  nodedoctor_report_dir, nodedoctor_rules, nodedoctor_set_stats, nodedoctor_timeout, nodedoctor_warn_only,
  nodedoctor_worker_groups,
]
causes: [
  api-unreachable, bootstrap-rejected, cert-expired, cert-wrong-ca, cert-wrong-san, cgroup-driver, cgroup-host-setup,
  clock-skew, cloud-auth, cloud-config, cloud-instance-name, cloud-unreachable, cni-broken, config-invalid,
  config-missing, csr-pending, disk-pressure, dns-resolution, dnsmasq-failed, etcd-unreachable, host-unreachable,
  hostname-duplicate, hostname-invalid, hostname-mismatch, image-pull, inventory-invalid, kernel-setting,
  leftover-state, machine-id-duplicate, networkmanager-missing, port-in-use, proxy, resolv-conf-missing, runtime-down,
  selinux, slow-start, start-limit, swap, undetermined, unknown-flag, version-mismatch,
]
symptoms: [
  api-refused, control-plane-wait, fatal-line, kubeadm-failed, node-missing, node-not-ready, node-start-failed,
  not-registered, pod-crashing, pod-not-started, task-failed, unit-failed,
]
noise: [
  cni-not-ready, no-serving-certificate, not-registered-yet, starting-up, unused-feature,
]
marks: [
  api-refuses, bootstrap-blocked, bootstraps-in-background, certificate-ends, certificate-starts, cloud-configured,
  crashed, csr-filed, csr-issued, dated, exited, healthy, install-failed, install-succeeded, kubeadm-wait-failed,
  kubelet-configured, kubelet-unhealthy, node-asked, node-listed, past-bootstrap, permission-denied, pod-asked,
  pod-listed, pod-made, pod-ready, pod-started, pulled, pulling, resume-with, start-refused, started, starting,
  timed-out,
]
flags: [
  --help, --json, --report-dir, --rules,
]
report keys: [
  cause, checks, findings, findings.affected, findings.checks, findings.confidence, findings.decide, findings.detail,
  findings.evidence, findings.evidence.host, findings.evidence.line, findings.evidence.source, findings.evidence.text,
  findings.hosts, findings.id, findings.instances, findings.instances.decide, findings.instances.detail,
  findings.instances.hosts, findings.instances.remedy, findings.instances.rows, findings.instances.summary,
  findings.remedy, findings.repair, findings.running_now, findings.severity, findings.summary, format, hosts,
  hosts.checks, hosts.checks.certificates, hosts.checks.clock, hosts.checks.cloud, hosts.checks.cluster,
  hosts.checks.dns, hosts.checks.host, hosts.checks.inventory, hosts.checks.logs, hosts.checks.names,
  hosts.checks.reachability, hosts.checks.runtime, hosts.checks.service, hosts.name, hosts.names, hosts.names.fqdn,
  hosts.names.hostname, hosts.names.installer, hosts.names.kubelet, hosts.roles, installer, installer_version, noise,
  noise.count, noise.evidence, noise.evidence.line, noise.evidence.source, noise.evidence.text, noise.hosts, noise.id,
  noise.why, notes, phase, resume, symptoms, symptoms.count, symptoms.evidence, symptoms.evidence.line,
  symptoms.evidence.source, symptoms.evidence.text, symptoms.hosts, symptoms.id, symptoms.why, timeline,
  timeline.host, timeline.kind, timeline.text, timeline.time, timeline.what, unchecked, unchecked.check,
  unchecked.hosts, unchecked.why,
]
