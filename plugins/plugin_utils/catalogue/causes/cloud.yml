---
format: 1
causes:
  - id: cloud-auth
    title: The cloud rejects the credentials, or they lack a permission.
    remedy: Correct the credentials in the cloud config, or the instance's role, and restart the node.
    decide: openstack token issue  # with the cloud config's values, from the failing host
    priority: 11
    lasting: true
    details:
      keystone:
        summary: Keystone at {url} answered {status} to the login in {source}. It was tried once.
        remedy: Correct the user, password, domain or project in {source:text}. Repeated tries can lock the account.
      rejected:
        fatal: true
        summary: The cloud rejects the credentials in the cloud config.
        remedy: >-
          Correct the user, password, domain or project in the cloud config. A password with # or ; needs double
          quotes. Stop the service meanwhile, since each restart is another failed login.
        match:
          - cloud provider.*(Authentication failed|but got 40[13] instead|Unauthorized|requires authentication)
          - (cloud provider|ServerFaultCode).*(incorrect user name or password|InvalidLogin)
      permission:
        priority: 10
        quiet: 300
        summary: The cloud refuses the node's identity, or that identity lacks a permission.
        remedy: >-
          Correct the instance's role, service account or service principal, and grant it the action that the quoted
          line names. Then restart the node.
        decide: journalctl -u {unit} | grep -iE 'denied|unauthorized|40[13]' | tail
        match:
          - (cloud provider|instance i-\w+|AWS instances|aws\w*\.go).*(UnauthorizedOperation|AuthFailure|AccessDenied)
          - (cloud provider|instance i-\w+|AWS instances).*NoCredentialProviders
          - (cloud provider|compute\.Virtual\w+|azure\w*\.go).*StatusCode=40[13]
          - "(cloud provider|azure\\w*\\.go).*(adal: Refresh request failed|AADSTS\\d+|Failed to refresh the Token)"
          - "(cloud provider|gce\\w*\\.go).*googleapi: Error 40[13]"

  - id: cloud-unreachable
    title: The cloud's API or metadata cannot be reached.
    remedy: Open the way from this host to the cloud's API, or correct its address in the cloud config.
    decide: curl -m 10 AUTH_URL; curl -m 10 http://169.254.169.254/openstack  # on the failing host
    priority: 12
    details:
      keystone:
        summary: "Keystone cannot be reached: {error}"
        remedy: Correct auth-url in {source:text}, or open the way to it.
      api:
        fatal: true
        summary: The cloud's API cannot be reached.
        match:
          - cloud provider.*(connection refused|i/o timeout|no route to host|no such host|network is unreachable)
          - cloud provider.*(Client\.Timeout|TLS handshake timeout|send request failed|but got 50\d instead)
        unless: [169\.254\.169\.254|x509]
      metadata:
        fatal: true
        summary: The node can read neither a config drive nor the metadata service.
        remedy: >-
          Attach a config drive, or open the way to the metadata service. On a host that is not an instance of
          this cloud, remove the cloud provider.
        match:
          - cloud provider.*(unable to run blkid|error mounting configdrive|on config drive)
          - cloud provider.*(169\.254\.169\.254|reading metadata from|EC2 ?metadata|ec2 metadata)
          - error fetching current node name from cloud provider
        unless: [instance not found|failed to find object|No VM found]

  - id: cloud-instance-name
    title: The cloud has no instance by the node's name.
    remedy: Make the instance's name and the node's name {name|} the same, and check the project and region.
    decide: openstack server list; hostname
    priority: 14
    lasting: true
    details:
      nova:
        summary: Nova has no server called {name}.{similar|}
        remedy: Rename the instance with openstack server set --name {name} SERVER, or correct the project or region.
      nova-twice:
        summary: Nova has several servers called {name}, and the kubelet needs exactly one.
        remedy: Rename or delete the others that openstack server list --name {name} shows.
      not-found:
        remedy: Make the instance's name and the node's name the same, and check the project and region.
        fatal: true
        match:
          - cloud provider.*(instance not found|failed to find object|No VM found|multiple results where only one)
          - cloud provider.*(vm '\S+' not found|StatusCode=404|InstanceNotFound)
          - Virtual machine "(?P<name>[^"]+)" not found with message
          - (NodeAddress|getInstanceByNodeName|GetIPForMachine).*instance not found
          - Unable to find VM by (UUID|DNS ?Name)

  - id: cloud-config
    title: The cloud provider's config is missing or wrong.
    remedy: Correct the cloud config on every master and node, and restart the service.
    decide: journalctl -u {unit} | grep -i -B2 'cloud provider' | tail
    priority: 13
    lasting: true
    fatal: true
    details:
      file:
        summary: "In {source}{line|}, {message}."
        remedy: "{fix:text}, in {source:text}."
      variables:
        summary: The inventory lacks {missing}, so the installer will write no OpenStack config.
        remedy: Set {missing:text}, or openshift_cloudprovider_openstack_conf_file.
      absent:
        summary: The cloud config {path|file} is missing or unreadable.
        remedy: Put the cloud config at {path|the path that cloud-config names}.
        match:
          - Couldn't open cloud provider configuration (?P<path>/[^\s:]+)?
          - no \w+ cloud provider config file given
      region:
        summary: The cloud has no compute service in the region {region|that the config names}.{regions|}
        remedy: Set region in the cloud config to one that openstack region list shows. It is not an availability zone.
        match:
          - failed to find compute v2 endpoint for region (?P<region>[\w.-]+)
          - No suitable endpoint could be found in the service catalog
        unless: ['load-?balanc|network v2|volume|cinder|neutron|block ?storage']
      no-compute:
        confidence: likely
        summary: The provider found no compute service, most often because the region is wrong.
        remedy: Set region in the cloud config to one that openstack region list shows.
        match: [failed to get instances from cloud provider]
      syntax:
        priority: 9
        summary: The cloud config cannot be parsed, or has a key that the provider does not know.
        match:
          - can't store data at section
          - cloud provider.*(invalid variable|invalid section|expected section header|illegal character)
          - cloud provider.*(string not terminated|unquoted '|unknown escape|expected '='|expected EOL)
          - 'could not init cloud provider "\w+": (warnings?:|\d+:\d+:)'
          - You must provide exactly one of DomainID or DomainName
          - unknown cloud provider "
          - monitor-(delay|timeout|max-retries) not set in cloud provider config
      cluster-tag:
        summary: The AWS instances have no cluster tag.
        remedy: Tag the instances with kubernetes.io/cluster/CLUSTER_ID=owned, and set openshift_clusterid.
        match:
          - no ClusterID Found
          - AWS cloud failed to find ClusterID
      cluster-tag-warning:
        confidence: likely
        fatal: false
        requires: [crashed]
        summary: The AWS instances have no cluster tag.
        remedy: Tag the instances with kubernetes.io/cluster/CLUSTER_ID=owned, and set openshift_clusterid.
        match:
          - Tag "KubernetesCluster" nor "kubernetes\.io/cluster/\.\.\." not found
      init:
        confidence: likely
        priority: 55
        symptom_of: [cloud-auth, cloud-unreachable]
        summary: The cloud provider refuses to start with this config.
        match:
          - 'could not init cloud provider "\w+": \w.{12}'
          - openshift_clusterid.*(required|must be|undefined)
