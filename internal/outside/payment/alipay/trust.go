package alipay

import (
	"context"
	"crypto/md5"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"fmt"
	"strings"
	"sync"

	"railpool/internal/outside/payment/signing"
	"railpool/internal/outside/remote"
)

// trust is the keys with which Alipay may sign.
type trust struct {
	setting string   // that gave the first
	keys    sync.Map // a certificate's serial, or "" in public-key mode → *rsa.PublicKey

	// These are set in certificate mode.
	appSerial, rootSerial string
	roots, issuers        *x509.CertPool
}

func newTrust(s Settings, private *rsa.PrivateKey) (*trust, error) {
	if s.Certificates == (Certificates{}) {
		t := &trust{setting: "payment.alipay.public_key"}
		public, err := signing.ReadPublic(t.setting, s.PublicKey, s.PublicKeyFile, private)
		t.keys.Store("", public)
		return t, err
	}
	if s.PublicKey != "" || s.PublicKeyFile != "" {
		return nil, errors.New("set payment.alipay.public_key or the three certificates, not both")
	}
	t := &trust{setting: "payment.alipay.alipay_cert", roots: x509.NewCertPool(), issuers: x509.NewCertPool()}
	app, appErr := readCertificates("payment.alipay.app_cert", s.AppCert, s.AppCertFile)
	alipay, alipayErr := readCertificates(t.setting, s.AlipayCert, s.AlipayCertFile)
	roots, rootErr := readCertificates("payment.alipay.root_cert", s.RootCert, s.RootCertFile)
	if err := errors.Join(appErr, alipayErr, rootErr); err != nil {
		return nil, err
	}
	if !private.PublicKey.Equal(app[0].PublicKey) {
		return nil, errors.New("payment.alipay.app_cert is not the certificate of payment.alipay.private_key")
	}
	public, err := signing.Theirs(t.setting, alipay[0].PublicKey, private)
	t.keys.Store(serial(alipay[0]), public)
	for _, issuer := range alipay[1:] {
		t.issuers.AddCert(issuer)
	}
	var serials []string
	for _, root := range roots {
		t.roots.AddCert(root)
		serials = append(serials, serial(root))
	}
	t.appSerial, t.rootSerial = serial(app[0]), strings.Join(serials, "_")
	return t, err
}

func readCertificates(name string, value remote.Secret, file string) ([]*x509.Certificate, error) {
	text, err := remote.Read(name, value, file)
	found := signing.Certificates([]byte(text))
	if err == nil && found == nil {
		err = fmt.Errorf("%s is not an RSA certificate in PEM", name)
	}
	return found, err
}

// serial is Alipay's name for a certificate: the MD5 of its issuer, in the certificate's own order reversed, and its number.
func serial(c *x509.Certificate) string {
	var issuer pkix.RDNSequence
	_, _ = asn1.Unmarshal(c.RawIssuer, &issuer) // it was parsed with the certificate
	return fmt.Sprintf("%x", md5.Sum([]byte(issuer.String()+c.SerialNumber.String())))
}

// signed tries every key, because a callback does not say which one signed it.
func (t *trust) signed(content []byte, signature string) bool {
	for _, key := range t.keys.Range {
		if signing.Signed(key.(*rsa.PublicKey), content, signature) {
			return true
		}
	}
	return false
}

// learn fetches the certificate that a reply names, if it is new. Alipay renews its own without notice.
func (g *Gateway) learn(ctx context.Context, named string) error {
	if _, known := g.trust.keys.Load(named); known || named == "" || g.trust.roots == nil {
		return nil
	}
	var reply struct {
		Content []byte `json:"alipay_cert_content"`
	}
	// This reply has no signature. The roots vouch for what it holds.
	a, err := g.post(ctx, "alipay.open.app.alipaycert.download", fields{"alipay_cert_sn": named})
	if err == nil {
		err = a.decode(&reply)
	}
	if err == nil {
		err = g.trust.admit(named, signing.Certificates(reply.Content))
	}
	if err != nil {
		// It is not wrapped, so that its sub-code cannot pass for that of the call which needed the certificate.
		return errors.New("fetch Alipay's new certificate: " + err.Error())
	}
	return nil
}

func (t *trust) admit(named string, chain []*x509.Certificate) error {
	if len(chain) == 0 || serial(chain[0]) != named {
		return errors.New("it is not the one that was asked for")
	}
	options := x509.VerifyOptions{Roots: t.roots, Intermediates: t.issuers.Clone(), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageAny}}
	for _, issuer := range chain[1:] {
		options.Intermediates.AddCert(issuer)
	}
	if _, err := chain[0].Verify(options); err != nil {
		return fmt.Errorf("payment.alipay.root_cert does not vouch for it: %w", err)
	}
	t.keys.Store(named, chain[0].PublicKey)
	return nil
}
