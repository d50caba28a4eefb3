package paymenttest

import (
	"crypto"
	"crypto/md5"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"sync"
	"time"
)

// Keys and certificates are made once for a test binary, because that is slow.
var (
	merchantKey, gatewayKey, laterKey, authorityKey = newKey(), newKey(), newKey(), newKey()
	certificates                                    = sync.OnceValue(issueAll)
)

func newKey() func() *rsa.PrivateKey {
	return sync.OnceValue(func() *rsa.PrivateKey { return must(rsa.GenerateKey(rand.Reader, 2048)) })
}

type certificate struct {
	*x509.Certificate
	key    *rsa.PrivateKey
	text   string // PEM
	issuer string // its common name
}

type hierarchy struct {
	issuer, merchant, gateway *certificate
	roots, rootSerials        string
}

func issueAll() (h hierarchy) {
	first, second := issue("Root R1", authorityKey(), nil), issue("Root R2", authorityKey(), nil)
	h.issuer = issue("Class 2", authorityKey(), second)
	h.merchant, h.gateway = issue("merchant", merchantKey(), h.issuer), issue("gateway", gatewayKey(), h.issuer)
	// Alipay's file of roots begins with an SM2 certificate, which Go cannot read and which does not count.
	h.roots, h.rootSerials = pemOf("CERTIFICATE", []byte("SM2"))+first.text+second.text, first.alipaySerial()+"_"+second.alipaySerial()
	return h
}

// issue makes a certificate, which signs itself if by is nil. Its name is not in the order in which Go would write it.
func issue(name string, key *rsa.PrivateKey, by *certificate) *certificate {
	part := func(kind int, value string) pkix.AttributeTypeAndValue {
		return pkix.AttributeTypeAndValue{Type: asn1.ObjectIdentifier{2, 5, 4, kind}, Value: value}
	}
	template := &x509.Certificate{
		SerialNumber: must(rand.Int(rand.Reader, new(big.Int).Lsh(big.NewInt(1), 120))),
		Subject:      pkix.Name{ExtraNames: []pkix.AttributeTypeAndValue{part(6, "CN"), part(11, "Tests"), part(10, "railpool"), part(3, name)}},
		NotBefore:    time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0), BasicConstraintsValid: true, IsCA: key == authorityKey(),
	}
	parent, signer, issuer := template, key, name
	if by != nil {
		parent, signer, issuer = by.Certificate, by.key, by.Subject.CommonName
	}
	der := must(x509.CreateCertificate(rand.Reader, template, parent, key.Public(), signer))
	return &certificate{must(x509.ParseCertificate(der)), key, pemOf("CERTIFICATE", der), issuer}
}

func (c *certificate) alipaySerial() string {
	return fmt.Sprintf("%x", md5.Sum(fmt.Appendf(nil, "CN=%s,O=railpool,OU=Tests,C=CN%d", c.issuer, c.SerialNumber)))
}

func pemOf(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

// Renew has a gateway that signs under a certificate take a new one, with a new key. Unless it is genuine, no root vouches for it.
func (f *Fake) Renew(genuine bool) {
	by := certificates().issuer
	if !genuine {
		by = nil
	}
	f.renewed.Store(issue("gateway", laterKey(), by))
}

// signer returns the certificate under which the gateway signs.
func (f *Fake) signer() *certificate {
	if renewed := f.renewed.Load(); renewed != nil {
		return renewed
	}
	return certificates().gateway
}

func rsa2(key *rsa.PrivateKey, content string) string {
	digest := sha256.Sum256([]byte(content))
	return base64.StdEncoding.EncodeToString(must(key.Sign(rand.Reader, digest[:], crypto.SHA256)))
}

func signedByMerchant(content, signature string) bool {
	raw, err := base64.StdEncoding.DecodeString(signature)
	digest := sha256.Sum256([]byte(content))
	return err == nil && rsa.VerifyPKCS1v15(&merchantKey().PublicKey, crypto.SHA256, digest[:], raw) == nil
}

// must is for calls that fail only through a mistake in this package.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
