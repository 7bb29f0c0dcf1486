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
      nova:
        summary: "Keystone takes the login in {source}, but Nova refuses its token: {error}"
        remedy: Give the user a role in the project that lets it list servers, such as member.
        decide: openstack server list  # with the cloud config's values
      rejected:
        fatal: true
        summary: The cloud rejects the credentials in the cloud config.
        remedy: >-
          Correct the user, password, domain or project in the cloud config. A password with # or ; needs double
          quotes. Stop the service meanwhile, since each restart is another failed login.
        match:
          - pattern: cloud provider.*(Authentication failed|but got 40[13] instead|Unauthorized|requires authentication)
            example: 'could not init cloud provider "openstack": Authentication failed'
            from: gophercloud in kubelet 1.9 to 1.17
          - pattern: (cloud provider|ServerFaultCode).*(incorrect user name or password|InvalidLogin)
            example: 'ServerFaultCode: Cannot complete login due to an incorrect user name or password.'
            from: govmomi in kubelet 1.11 for the prefix; the rest is vCenter's, and was not checked
      permission:
        priority: 10
        quiet: 300
        summary: The cloud refuses the node's identity, or that identity lacks a permission.
        remedy: >-
          Correct the instance's role, service account or service principal, and grant it the action that the quoted
          line names. Then restart the node.
        decide: journalctl -u {unit} | grep -iE 'denied|unauthorized|40[13]' | tail
        match:
          - pattern: (cloud provider|instance i-\w+|AWS instances|aws\w*\.go).*(UnauthorizedOperation|AuthFailure|AccessDenied)
            example: 'error finding instance i-0c4f: "error listing AWS instances: \"UnauthorizedOperation: not authorized\""'
            from: the AWS provider of kubelet 1.9 to 1.17; the codes are EC2's, and were not checked
          - pattern: (cloud provider|instance i-\w+|AWS instances).*NoCredentialProviders
            example: 'error listing AWS instances: "NoCredentialProviders: no valid providers in chain"'
            not: 'while getting AWS credentials NoCredentialProviders: no valid providers in chain'
            from: aws-sdk-go in kubelet 1.9 to 1.17
          - pattern: (cloud provider|compute\.Virtual\w+|azure\w*\.go).*StatusCode=40[13]
            example: 'compute.VirtualMachinesClient#Get: Failure responding to request: StatusCode=403'
            from: go-autorest in kubelet 1.11
          - pattern: '(cloud provider|azure\w*\.go).*(adal: Refresh request failed|AADSTS\d+|Failed to refresh the Token)'
            example: "failed to get instance ID from cloud provider: adal: Refresh request failed. Status Code = '400'."
            from: go-autorest in kubelet 1.9 to 1.17
          - pattern: '(cloud provider|gce\w*\.go).*googleapi: Error 40[13]'
            example: 'failed to get instance ID from cloud provider: googleapi: Error 403: Insufficient Permission'
            from: googleapi in kubelet 1.9 to 1.17

  - id: cloud-unreachable
    title: The cloud's API or metadata cannot be reached.
    remedy: Open the way from this host to the cloud's API, or correct its address in the cloud config.
    decide: curl -m 10 AUTH_URL; curl -m 10 http://169.254.169.254/openstack  # on the failing host
    priority: 12
    details:
      keystone:
        summary: "Keystone cannot be reached: {error}"
        remedy: Correct auth-url in {source:text}, or open the way to it.{proxy:text|}
      advertised:
        summary: "Keystone at {url} sends the kubelet on to an address that does not work: {error}"
        remedy: End auth-url in {source:text} with the API's version, as in /v3, or correct Keystone's public_endpoint.
        decide: curl -m 10 {url}  # on the failing host, and see the href
      nova:
        summary: "Keystone takes the login, but Nova cannot be reached at the catalogue's address: {error}"
        remedy: Open the way from the nodes to Nova's public endpoint.{proxy:text|}
        decide: openstack catalog show compute
      api:
        fatal: true
        summary: The cloud's API cannot be reached.
        match:
          - pattern: cloud provider.*(connection refused|i/o timeout|no route to host|no such host|network is unreachable)
            example: >-
              could not init cloud provider "openstack": Post http://192.0.2.5:5000/v3/auth/tokens: dial tcp
              192.0.2.5:5000: connect: connection refused
            from: kubelet 1.17
          - pattern: cloud provider.*(Client\.Timeout|TLS handshake timeout|send request failed|but got 50\d instead)
            example: 'could not init cloud provider "aws": error finding instance i-0c4f: "RequestError: send request failed"'
            from: aws-sdk-go and gophercloud in kubelet 1.9 to 1.17
          - pattern: cloud provider.*The service is currently unable to handle the request
            example: 'could not init cloud provider "openstack": The service is currently unable to handle the request'
            from: gophercloud in kubelet 1.9 to 1.17
        unless: [169\.254\.169\.254|x509]
      metadata:
        fatal: true
        summary: The node can read neither a config drive nor the metadata service.
        remedy: >-
          Attach a config drive, or open the way to the metadata service. On a host that is not an instance of
          this cloud, remove the cloud provider.
        from: kubelet 1.9 to 1.17
        match:
          - pattern: cloud provider.*(unable to run blkid|error mounting configdrive|on config drive)
            example: 'error fetching current node name from cloud provider: unable to run blkid: exit status 2'
          - pattern: cloud provider.*(169\.254\.169\.254|reading metadata from|EC2 ?metadata|ec2 metadata)
            example: 'could not init cloud provider "aws": error fetching instance-id from ec2 metadata service: "EOF"'
          - pattern: error fetching current node name from cloud provider
            example: 'error fetching current node name from cloud provider: unexpected EOF'
            not: 'error fetching current node name from cloud provider: instance not found'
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
      nova-not-active:
        summary: Nova's server {name} is not ACTIVE, and up to Kubernetes 1.10 the kubelet sees no others.
        remedy: See its status with openstack server show {name}, and finish the resize, rescue or repair.
      not-found:
        remedy: Make the instance's name and the node's name the same, and check the project and region.
        fatal: true
        match:
          - pattern: cloud provider.*(instance not found|failed to find object|No VM found|multiple results where only one)
            example:
              - 'failed to get instance ID from cloud provider: instance not found'
              - 'failed to get external ID from cloud provider: multiple results where only one expected'
            from: kubelet 1.9 to 1.17
          - pattern: cloud provider.*(vm '\S+' not found|StatusCode=404|InstanceNotFound)
            example: "failed to get instance ID from cloud provider: vm '/dc1/vm/node7' not found"
            from: govmomi in kubelet 1.9 to 1.17
          - pattern: Virtual machine "(?P<name>[^"]+)" not found with message
            example: 'Virtual machine "node7" not found with message: "StatusCode=404"'
            not: 'Load balancer "kubernetes" not found with message: "StatusCode=404"'
            from: the Azure provider of kubelet 1.11
          - pattern: (NodeAddress|getInstanceByNodeName|GetIPForMachine).*instance not found
            example: 'getInstanceByNodeName failed for "node7" with "instance not found"'
            from: the AWS provider of kubelet 1.11
          - pattern: Unable to find VM by (UUID|DNS ?Name)
            example: 'Unable to find VM by UUID. VM UUID: 4211aa00-0000-0000-0000-000000000007'
            from: the vSphere provider of kubelet 1.9 to 1.17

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
        remedy: Set {missing:text}, or give the installer a whole config file.
      absent:
        summary: The cloud config {path|file} is missing or unreadable.
        remedy: Put the cloud config at {path|the path that cloud-config names}.
        from: kubelet 1.9 to 1.17
        match:
          - pattern: Couldn't open cloud provider configuration (?P<path>/[^\s:]+)?
            example: "Couldn't open cloud provider configuration /etc/kubernetes/cloud.conf: &os.PathError{}"
          - pattern: no \w+ cloud provider config file given
            example: 'could not init cloud provider "openstack": no OpenStack cloud provider config file given'
      ca-file:
        summary: "The provider cannot load the cloud's CA: {error|the file that ca-file names is missing, or is not PEM}."
        remedy: Put the CA's certificate, in PEM, on every node at {path|the path that ca-file names}, or correct ca-file.
        from: kubelet 1.11 and 1.17
        match:
          - pattern: 'cloud provider "openstack": (open|error reading|error creating pool from) (?P<path>/[^\s:]+): '
            example:
              - 'could not init cloud provider "openstack": open /etc/cloud.crt: no such file or directory'
              - 'could not init cloud provider "openstack": error creating pool from /etc/cloud.crt: data does not contain any valid RSA'
      wrong-ca:
        summary: "The cloud's certificate does not pass with the CA in {source}: {error}"
        remedy: Give ca-file the CA that signed the cloud's certificate, and use a name that is on that certificate.
        decide: curl -m 10 --cacert CA_FILE {url}  # on the failing host
      auth-url:
        summary: "There is no Keystone API at auth-url: {error|it is not a whole URL, or nothing is found there}."
        remedy: >-
          Correct auth-url in {source:text|the cloud config}. Keystone has had no v2.0 since Queens: use /v3, and set
          domain-name.
        decide: curl -m 10 {url|AUTH_URL}  # on the failing host
        from: gophercloud in kubelet 1.9 to 1.17
        match:
          - pattern: 'cloud provider "openstack": (Resource not found|Method not allowed|No supported version available)'
            example: 'could not init cloud provider "openstack": Resource not found'
            not: 'failed to get instance ID from cloud provider: Resource not found'
          - pattern: 'cloud provider "openstack": .*(first path segment in URL|unsupported protocol scheme)'
            example: 'could not init cloud provider "openstack": parse 192.0.2.5:5000/v3: first path segment in URL cannot contain colon'
            from: kubelet 1.17
      bad-request:
        summary: Keystone at {url} finds the login in {source} malformed (400). Most often the domain is missing.
        remedy: Set domain-name or domain-id in {source:text}, and check the project's name or id.
      no-project:
        summary: The login in {source} names no project, so Keystone gives it no catalogue, and no way to Nova.
        remedy: Set tenant-id or tenant-name in {source:text}.
      login-keys:
        summary: The cloud config's user, domain and password do not make a login that the provider will send.
        remedy: >-
          Set password and username, and for Keystone v3 exactly one of domain-id and domain-name. With user-id,
          set tenant-id, and neither username nor a domain.
        from: gophercloud in kubelet 1.9 to 1.17
        match:
          - pattern: You must provide exactly one of DomainID or DomainName
            example: You must provide exactly one of DomainID or DomainName to authenticate by Username
          - pattern: cloud provider.*(Exactly one of Username and UserID|when authenticating with a UserID)
            example: 'could not init cloud provider "openstack": Exactly one of Username and UserID must be provided'
          - pattern: cloud provider.*(You must provide a password|Missing input for argument)
            example: 'could not init cloud provider "openstack": Missing input for argument [Username]'
      region:
        summary: The cloud has no compute service in the region {region|that the config names}.{regions|}
        remedy: >-
          Set region in the cloud config to one that openstack region list shows. It is not an availability zone.
          If it is right, see that tenant-id or tenant-name is set.
        from: kubelet 1.9 to 1.17
        match:
          - pattern: failed to find compute v2 endpoint for region (?P<region>[\w.-]+)
            example: 'unable to access compute v2 API : failed to find compute v2 endpoint for region east-2: No suitable endpoint'
          - pattern: No suitable endpoint could be found in the service catalog
            example: No suitable endpoint could be found in the service catalog.
            not: 'unable to initialize cinder v2 client for region east-2: No suitable endpoint could be found in the service catalog.'
        unless: ['load-?balanc|network v2|volume|cinder|neutron|block ?storage']
      no-compute:
        confidence: likely
        summary: The provider found no compute service, most often because the region is wrong.
        remedy: Set region in the cloud config to one that openstack region list shows, and set tenant-id or tenant-name.
        match:
          - pattern: failed to get instances from cloud provider
            example: 'failed to run Kubelet: failed to get instances from cloud provider'
            from: kubelet 1.9 to 1.17
      syntax:
        priority: 9
        summary: The cloud config cannot be parsed, or has a key that the provider does not know.
        from: gcfg and the providers in kubelet 1.9 to 1.17
        match:
          - pattern: can't store data at section
            example: can't store data at section "Global", variable "project-name"
          - pattern: cloud provider.*(invalid variable|invalid section|expected section header|illegal character)
            example: "could not init cloud provider \"openstack\": 3:5: illegal character U+005F '_'"
          - pattern: cloud provider.*(string not terminated|unquoted '|unknown escape|expected '='|expected EOL)
            example: 'could not init cloud provider "vsphere": 4:12: string not terminated'
          - pattern: 'could not init cloud provider "\w+": (warnings?:|\d+:\d+:)'
            example: 'could not init cloud provider "openstack": warning:'
          - pattern: unknown cloud provider "
            example: 'failed to run Kubelet: unknown cloud provider "opnstack"'
          - pattern: monitor-(delay|timeout|max-retries) not set in cloud provider config
            example: 'could not init cloud provider "openstack": monitor-delay not set in cloud provider config'
      value:
        priority: 9
        summary: A value in the cloud config is not of its key's type.
        remedy: >-
          Correct the value that the quoted line names. A duration needs a unit, as in 60s, and search-order takes only
          configDrive and metadataService.
        from: kubelet 1.17
        match:
          - pattern: 'could not init cloud provider "\w+": (time: (missing unit|unknown unit|invalid duration)|failed to parse)'
            example: 'could not init cloud provider "openstack": time: missing unit in duration 60'
          - pattern: cloud provider.*(blank value not supported|in section \[Metadata\] with key)
            example: 'could not init cloud provider "openstack": blank value not supported for type'
      cluster-tag:
        summary: The AWS instances have no cluster tag.
        remedy: Tag the instances with kubernetes.io/cluster/CLUSTER_ID=owned.
        match:
          - pattern: no ClusterID Found
            example: no ClusterID Found.  A ClusterID is required for the cloud provider to function properly.
            from: kube-controller-manager 1.9 to 1.11
          - pattern: AWS cloud failed to find ClusterID
            example: 'could not init cloud provider "aws": AWS cloud failed to find ClusterID'
            from: kubelet 1.11 to 1.17
      cluster-tag-warning:
        confidence: likely
        fatal: false
        requires: [crashed]
        summary: The AWS instances have no cluster tag.
        remedy: Tag the instances with kubernetes.io/cluster/CLUSTER_ID=owned.
        match:
          - pattern: Tag "KubernetesCluster" nor "kubernetes\.io/cluster/\.\.\." not found
            example: Tag "KubernetesCluster" nor "kubernetes.io/cluster/..." not found; Kubernetes may behave unexpectedly.
            from: kubelet 1.9 to 1.17
      init:
        confidence: likely
        priority: 55
        symptom_of: [cloud-auth, cloud-unreachable]
        summary: The cloud provider refuses to start with this config.
        match:
          - pattern: 'could not init cloud provider "\w+": \w.{12}'
            example: 'could not init cloud provider "openstack": Internal Server Error'
            from: kubelet 1.9 to 1.17
          - pattern: openshift_clusterid.*(required|must be|undefined)
            example: Ensure that the openshift_clusterid is set and that all infrastructure has the required tags.
            from: openshift-ansible 3.7 to 3.11
