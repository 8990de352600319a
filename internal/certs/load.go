// Package certs makes and loads the certificates by which workers and servers know each other.
package certs

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
)

// Files are the paths of one side's PEM files: the authority that it trusts, and its own certificate and key.
type Files struct{ CA, Cert, Key string }

// Client is the TLS of a worker. With no CA it trusts the system's authorities, and with no Cert it shows none.
func (f Files) Client() (*tls.Config, error) {
	config, authority, err := f.load()
	if err == nil {
		config.RootCAs = authority
	}
	return config, err
}

// Server is the TLS of a worker listener, or nil if there are no files. With a CA, it verifies a worker's certificate,
// and demands one unless that is optional.
func (f Files) Server(optional bool) (*tls.Config, error) {
	if f == (Files{}) {
		return nil, nil
	}
	config, authority, err := f.load()
	switch {
	case err != nil:
		return nil, err
	case f.Cert == "":
		return nil, errors.New("to check workers' certificates, the server needs a certificate and key of its own. sat certs makes them")
	case authority != nil && optional:
		config.ClientCAs, config.ClientAuth = authority, tls.VerifyClientCertIfGiven
	case authority != nil:
		config.ClientCAs, config.ClientAuth = authority, tls.RequireAndVerifyClientCert
	}
	return config, nil
}

func (f Files) load() (config *tls.Config, authority *x509.CertPool, err error) {
	config = &tls.Config{MinVersion: tls.VersionTLS12}
	if (f.Cert == "") != (f.Key == "") {
		return nil, nil, errors.New("a certificate and its key go together; give both")
	}
	if f.Cert != "" {
		pair, err := tls.LoadX509KeyPair(f.Cert, f.Key)
		if err != nil {
			return nil, nil, fmt.Errorf("%s with %s: %w", f.Cert, f.Key, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if f.CA != "" {
		text, err := os.ReadFile(f.CA)
		if err != nil {
			return nil, nil, err
		}
		if authority = x509.NewCertPool(); !authority.AppendCertsFromPEM(text) {
			return nil, nil, fmt.Errorf("%s holds no PEM certificate", f.CA)
		}
	}
	return config, authority, nil
}
