import re
from io import StringIO

import pytest
from django.core.management.base import OutputWrapper
from ifaddr import IP, Adapter

from tests.trailboss.site import wait_until
from tests.visitor import Visitor
from trailboss.ops import lan_addresses as announcing
from trailboss.web.addresses import lan_addresses, site_link


@pytest.fixture
def plug_in(monkeypatch, settings):
    """Takes each adapter's address by its name, or on Windows by its description and name."""
    settings.LAN_PORT, settings.ALLOWED_HOSTS = 8000, ["testserver", "localhost"]

    def plug_in(found):
        adapters = []
        for names, ip in found.items():
            description, name = names if isinstance(names, tuple) else (names, names)
            adapters.append(Adapter(name, description, [IP(ip, 24, name)]))
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    return plug_in


def test_the_likeliest_wifi_address_comes_first(plug_in):
    plug_in(
        {
            "lo": "127.0.0.1",
            "docker0": "172.17.0.1",
            "VirtualBox Host-Only": "192.168.56.1",
            "eth0": "10.0.0.7",
            "wlan0": "192.168.1.20",
        }
    )
    found = [each.ip for each in lan_addresses()]
    assert found == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    "other",
    [
        "bridge100",
        "utun4",
        "tailscale0",
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
        ("TAP-Windows Adapter V9", "Ethernet 2"),
        ("WireGuard Tunnel", "office"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 10"),
    ],
)
def test_a_vpn_or_virtual_machine_comes_after_a_real_network(plug_in, other):
    plug_in({other: "192.168.0.1", ("Realtek PCIe GbE Family Controller", "Ethernet"): "10.0.0.7"})
    found = [(each.ip, each.virtual) for each in lan_addresses()]
    assert found == [("10.0.0.7", False), ("192.168.0.1", True)]


def test_the_address_that_the_host_asked_for_comes_first(plug_in, settings):
    plug_in({"en0": "10.0.0.7", "bridge100": "192.168.2.1"})
    settings.LAN_ADDRESS = "192.168.2.1"
    assert site_link("/a/") == "http://192.168.2.1:8000/a/"


def test_a_network_that_is_joined_after_the_start_works(plug_in, client, db):
    plug_in({})
    assert client.get("/", headers={"Host": "10.0.0.7:8000"}).status_code == 400
    plug_in({"en0": "10.0.0.7"})
    assert client.get("/", headers={"Host": "10.0.0.7:8000"}).status_code == 200
    assert client.get("/", headers={"Host": "10.0.0.8:8000"}).status_code == 400


def test_the_terminal_lists_every_address_once_there_is_a_network(plug_in, monkeypatch):
    printed, rounds = StringIO(), iter([[], [], "read"])

    def addresses():
        # The watching thread ends with the rounds.
        found = next(rounds, None)
        if found is None:
            raise SystemExit
        return found and lan_addresses()

    plug_in({"en0": "10.0.0.7", "bridge100": "192.168.2.1"})
    monkeypatch.setattr(announcing, "lan_addresses", addresses)
    monkeypatch.setattr(announcing, "remember_address", lambda address: None)
    monkeypatch.setattr(announcing, "_EVERY_SECONDS", 0)
    monkeypatch.setattr("threading.excepthook", lambda failure: None)
    announcing.announce_addresses(OutputWrapper(printed))
    wait_until(lambda: "--address" in printed.getvalue())
    assert printed.getvalue().count("on no network") == 1
    assert "Phones on this network open http://10.0.0.7:8000/" in printed.getvalue()
    assert "http://192.168.2.1:8000/  bridge100, probably a VPN" in printed.getvalue()


def test_a_game_master_chooses_the_invitations_address(plug_in, club):
    def shown(query=""):
        page = Visitor(club.gm).get(f"{club.url}players/{query}")
        return re.search(r'value="http://([^/]+)/join/', page.html)[1], page.text

    plug_in({"en0": "10.0.0.7"})
    assert shown()[0] == "10.0.0.7:8000"
    plug_in({"en0": "10.0.0.9", "bridge100": "192.168.2.1"})
    address, text = shown()
    assert (address, "192.168.2.1" in text) == ("10.0.0.9:8000", True)
    assert shown("?address=192.168.2.1")[0] == "192.168.2.1:8000"
    assert shown("?address=elsewhere.example")[0] == "10.0.0.9:8000"
    assert "192.168.2.1" not in Visitor(club.owner).get(f"{club.url}players/").text
