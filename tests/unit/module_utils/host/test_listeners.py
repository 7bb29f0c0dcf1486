import os
import socket

from ansible_collections.nodedoctor.cluster.plugins.module_utils.host import listeners
from ansible_collections.nodedoctor.cluster.plugins.module_utils.host.machine import Machine


def listening():
    server = socket.create_server(("127.0.0.1", 0))
    return server, [server.getsockname()[1]]


def test_the_holder_is_named():
    server, ports = listening()
    with server:
        assert [(one["port"], one["pid"]) for one in listeners.collect(Machine(), ports)] == [(ports[0], os.getpid())]


def test_a_socket_that_closes_while_its_holder_is_sought_is_nobodys():
    server, ports = listening()

    class Dying(Machine):
        def names_in(self, folder):
            server.close()
            return super().names_in(folder)

    assert listeners.collect(Dying(), ports) == []


def test_a_process_that_has_dropped_its_descriptors_gets_a_moment_to_end():
    server, ports = listening()

    class Ending(Machine):
        searches = 0

        def is_root(self):
            return True

        def names_in(self, folder):
            self.searches += 1
            if self.searches == 3:
                server.close()
            return []

    assert listeners.collect(Ending(), ports) == []
