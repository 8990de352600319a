package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// Validity is how long the certificates last.
const Validity = 5 * 365 * 24 * time.Hour

// Set is what Generate wrote. The authority's key is beside them as ca.key, and neither side needs it.
type Set struct{ Server, Worker Files }

// In names the files of a set in a folder.
func In(dir string) Set {
	files := func(name string) Files {
		return Files{CA: filepath.Join(dir, "ca.crt"), Cert: filepath.Join(dir, name+".crt"), Key: filepath.Join(dir, name+".key")}
	}
	return Set{Server: files("server"), Worker: files("worker")}
}

// Generate writes a new authority, a server certificate for localhost and hosts, and a worker certificate. It
// overwrites nothing, since workers may rely on what is there.
func Generate(dir string, hosts ...string) (Set, error) {
	set := In(dir)
	authorityFiles := Files{Cert: set.Server.CA, Key: filepath.Join(dir, "ca.key")}
	for _, files := range []Files{authorityFiles, set.Server, set.Worker} {
		for _, path := range []string{files.Cert, files.Key} {
			if _, err := os.Lstat(path); err == nil {
				return set, fmt.Errorf("%s: %w. Choose an empty folder", path, os.ErrExist)
			}
		}
	}
	server := &x509.Certificate{ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}}
	for _, host := range slices.Concat(hosts, []string{"localhost", "127.0.0.1", "::1"}) {
		if ip := net.ParseIP(host); ip != nil {
			server.IPAddresses = append(server.IPAddresses, ip)
		} else if !hostName.MatchString(host) {
			return set, fmt.Errorf("%q is not a host's name or address, such as sat.example.com or 10.0.0.5", host)
		} else {
			server.DNSNames = append(server.DNSNames, host)
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return set, err
	}
	authority, err := issue("authority", &x509.Certificate{IsCA: true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign}, nil, authorityFiles)
	if err == nil {
		_, err = issue("server", server, authority, set.Server)
	}
	if err == nil {
		_, err = issue("worker", &x509.Certificate{ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}, authority, set.Worker)
	}
	return set, err
}

var hostName = regexp.MustCompile(`^(\*\.)?[\w-]+(\.[\w-]+)*$`)

type signer struct {
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// issue writes a certificate with a new key. With no authority, it signs itself.
func issue(role string, template *x509.Certificate, authority *signer, files Files) (*signer, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template.Subject = pkix.Name{CommonName: "satisfactory " + role}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(Validity) // the hour allows for slow clocks
	template.KeyUsage, template.BasicConstraintsValid = template.KeyUsage|x509.KeyUsageDigitalSignature, true
	if authority == nil {
		authority = &signer{template, key}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, authority.certificate, key.Public(), authority.key)
	if err != nil {
		return nil, err
	}
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	certificate, err := x509.ParseCertificate(signed)
	return &signer{certificate, key}, errors.Join(err,
		os.WriteFile(files.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret}), 0o600),
		os.WriteFile(files.Cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), 0o644))
}
