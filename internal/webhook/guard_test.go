package webhook_test

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"testing"

	"satisfactory/internal/webhook"

	. "satisfactory/internal/expect"
)

// dialled gives the addresses that a guard would connect to, if a host had those answers. Nothing is connected to.
func dialled(allow, host, answers string) (string, error) {
	var tried []string
	guard := Must(webhook.NewGuard(allow))
	guard.Resolve = func(context.Context, string, string) (addresses []netip.Addr, _ error) {
		for answer := range strings.FieldsSeq(answers) {
			addresses = append(addresses, netip.MustParseAddr(answer))
		}
		return addresses, nil
	}
	guard.Dial = func(_ context.Context, _, address string) (net.Conn, error) {
		tried = append(tried, address)
		return nil, errors.ErrUnsupported
	}
	_, err := guard.DialContext(context.Background(), "tcp", host+":443")
	return strings.Join(tried, " "), err
}

func TestOnlyPublicAddressesAreDialled(t *testing.T) {
	for address := range strings.FieldsSeq(`
		127.0.0.1 127.9.9.9 ::1 0.0.0.0 0.1.2.3 :: 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 169.254.7.7 192.0.0.9
		198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1
		::ffff:10.0.0.1 ::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1 2001::1`) {
		if tried, err := dialled("", "rota.example", address); tried != "" || !errors.Is(err, webhook.ErrRefusedAddress) {
			t.Errorf("%s: dialled %q, with %v", address, tried, err)
		}
	}
	for _, row := range []struct{ allow, host, answers, want string }{
		{"", "rota.example", "10.0.0.1 ::ffff:203.0.113.7 ::1 2001:db8::7", "203.0.113.7:443 [2001:db8::7]:443"},
		{"", "rota.example", "64:ff9b::203.0.113.7", "[64:ff9b::cb00:7107]:443"},
		{"10.1.0.0/16, 192.168.0.5", "rota.example", "10.1.2.3 10.2.0.1 192.168.0.5 192.168.0.6", "10.1.2.3:443 192.168.0.5:443"},
		{"ERP.example", "erp.example.", "10.0.0.1", "10.0.0.1:443"},
		{"erp.example", "not.erp.example", "10.0.0.1", ""},
		{webhook.Loopback, "rota.example", "::1 127.0.0.2 10.0.0.1", "[::1]:443 127.0.0.2:443"},
	} {
		tried, _ := dialled(row.allow, row.host, row.answers)
		Equal(t, row.answers, tried, row.want)
	}
	for _, allow := range []string{"10.0.0.0/33", "erp.example:8080", "http://erp.example", "*", "10.0.0"} {
		Contains(t, allow, Err(webhook.NewGuard(allow)), "expected addresses")
	}
}
