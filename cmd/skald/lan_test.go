package main

import (
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestLANListensBeyondLoopback(t *testing.T) {
	for listen, want := range map[string]string{
		"127.0.0.1:7878": ":7878", "localhost:80": ":80", "[::1]:9": ":9", "192.168.1.5:7878": "192.168.1.5:7878", "nonsense": "nonsense",
	} {
		if got := (reachFlags{LAN: true}).widen(listen); got != want {
			t.Errorf("--lan --listen %s listens on %s, want %s", listen, got, want)
		}
		if got := (reachFlags{}).widen(listen); got != listen {
			t.Errorf("without --lan, %s became %s", listen, got)
		}
	}
}

func TestInvitationsCarryTheRoomsAddress(t *testing.T) {
	for _, c := range []struct {
		flags              reachFlags
		at, networks, want string
	}{
		{reachFlags{}, "127.0.0.1", "wlan0=192.168.1.5", ""},
		{reachFlags{LAN: true}, "::", "lo=127.0.0.1 docker0=172.17.0.1 eth0=10.0.0.2 wlp3s0=fe80::1 wlp3s0=192.168.1.5", "http://192.168.1.5:7878 http://10.0.0.2:7878 http://172.17.0.1:7878"},
		{reachFlags{LAN: true}, "0.0.0.0", "vEthernet=172.20.0.1 Ethernet=169.254.1.1 Wi-Fi=192.168.0.9", "http://192.168.0.9:7878 http://172.20.0.1:7878"},
		{reachFlags{LAN: true}, "10.0.0.2", "wlan0=192.168.1.5", "http://10.0.0.2:7878"},
		{reachFlags{LAN: true}, "::", "lo=127.0.0.1", "--lan found no network"},
		{reachFlags{LAN: true, URL: "https://skald.example.org/"}, "::", "", "https://skald.example.org"},
	} {
		var networks []network
		for pair := range strings.FieldsSeq(c.networks) {
			name, address, _ := strings.Cut(pair, "=")
			networks = append(networks, network{name, netip.MustParseAddr(address)})
		}
		bases, err := c.flags.bases(&net.TCPAddr{IP: net.ParseIP(c.at), Port: 7878}, networks)
		got := strings.Join(bases, " ")
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), ":")
		}
		if got != c.want {
			t.Errorf("%+v on %s with %s: got %q, want %q", c.flags, c.at, c.networks, got, c.want)
		}
	}
}

func TestURLMustBeAnOriginAlone(t *testing.T) {
	for address, fits := range map[string]bool{
		"": true, "http://10.0.0.2:7878": true, "https://skald.example.org/": true,
		"skald.example.org": false, "ftp://example.org": false, "https://example.org/skald": false, "http://": false, "http://a b": false,
	} {
		if err := (reachFlags{URL: address}).checkURL(); (err == nil) != fits {
			t.Errorf("--url %q gave %v", address, err)
		}
	}
}
