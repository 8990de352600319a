package webhook

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"
)

// ErrRefusedAddress is the failure of a delivery that the Guard stopped.
var ErrRefusedAddress = errors.New("the host has no public address, and the operator has not listed it in SAT_WEBHOOK_ALLOW")

// Guard keeps tenants from using webhooks to reach the server's own network. It judges each address as it dials it, so
// a name that resolves differently the second time gains nothing. The zero value allows public addresses only.
type Guard struct {
	// Networks and Hosts are allowed although they are not public.
	Networks []netip.Prefix
	Hosts    []string
	// Resolve and Dial are the system's unless they are set.
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

// Loopback is a list for NewGuard that allows this machine.
const Loopback = "127.0.0.0/8,::1"

var hostName = regexp.MustCompile(`^([\w-]+\.)*[\w-]*[a-z][\w-]*$`)

// NewGuard reads a list of addresses, networks and host names, separated by commas or spaces.
func NewGuard(allow string) (Guard, error) {
	var guard Guard
	for entry := range strings.FieldsSeq(strings.ReplaceAll(allow, ",", " ")) {
		if network, err := netip.ParsePrefix(entry); err == nil {
			guard.Networks = append(guard.Networks, network)
		} else if address, err := netip.ParseAddr(entry); err == nil {
			guard.Networks = append(guard.Networks, netip.PrefixFrom(plain(address), plain(address).BitLen()))
		} else if hostName.MatchString(canonical(entry)) {
			guard.Hosts = append(guard.Hosts, canonical(entry))
		} else {
			return guard, fmt.Errorf("expected addresses, networks or host names such as 10.1.2.3, 10.1.0.0/16 or erp.internal, with no port, not %q", entry)
		}
	}
	return guard, nil
}

func canonical(host string) string { return strings.TrimSuffix(strings.ToLower(host), ".") }

func plain(address netip.Addr) netip.Addr { return address.Unmap().WithZone("") }

// DialContext connects to the first of a host's allowed addresses that answers.
func (g Guard) DialContext(ctx context.Context, network, hostPort string) (net.Conn, error) {
	resolve, dial := g.Resolve, g.Dial
	if resolve == nil {
		resolve = net.DefaultResolver.LookupNetIP
	}
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	addresses, err := resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(g.Hosts, canonical(host)) {
		addresses = slices.DeleteFunc(slices.Clone(addresses), func(a netip.Addr) bool { return !public(plain(a)) && !within(g.Networks, plain(a)) })
	}
	err = ErrRefusedAddress
	for _, address := range addresses {
		// An address that swallows packets leaves time for the next.
		brief, cancel := context.WithTimeout(ctx, attemptTimeout/time.Duration(min(len(addresses), 3)))
		var conn net.Conn
		conn, err = dial(brief, network, net.JoinHostPort(address.Unmap().String(), port))
		if cancel(); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

var (
	// reserved are the ranges that netip counts as global although they do not lead to the internet, or that tunnel to
	// an IPv4 address which may not.
	reserved = networks("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "2001::/32", "2002::/16")
	global6  = netip.MustParsePrefix("2000::/3")
	// nat64 is how a network with only IPv6 reaches an IPv4 address, which is in the last four bytes.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
)

func public(address netip.Addr) bool {
	if nat64.Contains(address) {
		return public(netip.AddrFrom4([4]byte(address.AsSlice()[12:])))
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() && !within(reserved, address) && (address.Is4() || global6.Contains(address))
}

func within(networks []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

func networks(prefixes ...string) (all []netip.Prefix) {
	for _, prefix := range prefixes {
		all = append(all, netip.MustParsePrefix(prefix))
	}
	return all
}
