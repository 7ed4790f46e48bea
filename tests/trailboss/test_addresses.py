from ifaddr import IP, Adapter

from trailboss.addresses import lan_addresses


def test_the_likeliest_wifi_address_comes_first(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only": "192.168.56.1",
        "eth0": "10.0.0.7",
        "wlan0": "192.168.1.20",
    }
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]
