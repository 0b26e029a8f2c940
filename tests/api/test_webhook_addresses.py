"""The address check, as pure functions. Nothing here is resolved or called."""

from ipaddress import ip_address

from players.webhooks.addresses import fault_in, may_connect

PUBLIC = ["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1111"]
LOOPBACK = ["127.0.0.1", "127.255.0.9", "::1"]
NEVER = [
    *("0.0.0.0", "0.1.2.3", "10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "100.100.100.200"),
    *("169.254.169.254", "168.63.129.16", "192.0.0.192", "192.0.2.1", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
    *("::", "fe80::1", "fec0::1", "fd00:ec2::254", "ff0e::1", "2001:db8::1"),
    # IPv4 addresses in IPv6's clothes.
    *("::ffff:10.0.0.1", "::ffff:127.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::a00:1"),
]


def allowed(scheme, loopback):
    return [each for each in PUBLIC + LOOPBACK + NEVER if may_connect(ip_address(each), scheme, loopback=loopback)]


def test_only_https_at_a_public_address_is_called_unless_loopback_is_allowed():
    assert (allowed("https", False), allowed("http", False)) == (PUBLIC, [])
    assert (allowed("https", True), allowed("http", True)) == (PUBLIC + LOOPBACK, LOOPBACK)


def test_what_is_wrong_with_an_address_is_said_when_it_is_given():
    good = ["https://app.example/hook?key=1", "HTTPS://Çay.example:8443", "https://8.8.8.8/", "https://app.example./"]
    local = ["http://127.0.0.1:9000/", "https://localhost/", "http://[::1]/", "https://app.localhost./"]
    bad = ["", "app.example", "http://app.example/", "ftp://localhost/", "https://", "https://a:b@app.example/"]
    bad += ["https://app.example/#a", "https://app.example/a b", "https://app.example/\n", "https://app.example:65536"]
    bad += ["https://10.0.0.1/", "https://[::ffff:a00:1]/", "https://2130706433/", "https://0x7f.1/", "https://db/"]
    bad += ["https://0177.0.0.1/", "https://[::1", "https://a..example/", "https://xn--/", "https://app.example:-1/"]
    assert [url for url in good + local + bad if not fault_in(url, loopback=False)] == good
    assert [url for url in good + local + bad if not fault_in(url, loopback=True)] == good + local
