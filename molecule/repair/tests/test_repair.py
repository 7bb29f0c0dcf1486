testinfra_hosts = ["ansible://masters"]


def test_the_hostname_is_fully_qualified_now_and_after_a_boot(host):
    assert host.check_output("hostname") == host.file("/etc/hostname").content_string.strip() == "h1.lab.test"


def test_the_old_name_is_backed_up(host):
    assert "h1" in host.check_output("cat /etc/hostname.nodedoctor-*").split()
