// Package signing reads RSA keys from the settings, and makes and checks the
// signatures that Alipay and WeChat Pay both use: SHA-256 with RSA, in base64.
package signing

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"strings"

	"railpool/internal/outside/remote"
)

const keyBits = 2048

// ReadPrivate returns the private key of a setting, in PKCS #1 or PKCS #8.
func ReadPrivate(name string, value remote.Secret, file string) (*rsa.PrivateKey, error) {
	der, err := read(name, value, file)
	if err != nil {
		return nil, err
	}
	key, err := x509.ParsePKCS1PrivateKey(der)
	if err != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(der)
		key, _ = parsed.(*rsa.PrivateKey)
	}
	if key == nil || key.N.BitLen() < keyBits {
		return nil, fmt.Errorf("%s is not an RSA private key of %d bits or more", name, keyBits)
	}
	return key, nil
}

// ReadPublic returns the gateway's public key from a setting. It refuses the public half of the merchant's own key.
func ReadPublic(name string, value remote.Secret, file string, own *rsa.PrivateKey) (*rsa.PublicKey, error) {
	der, err := read(name, value, file)
	if err != nil {
		return nil, err
	}
	parsed, _ := x509.ParsePKIXPublicKey(der)
	return Theirs(name, parsed, own)
}

// Theirs checks that a setting's key can be the gateway's.
func Theirs(name string, parsed crypto.PublicKey, own *rsa.PrivateKey) (*rsa.PublicKey, error) {
	key, _ := parsed.(*rsa.PublicKey)
	if key == nil || key.N.BitLen() < keyBits {
		return nil, fmt.Errorf("%s is not an RSA public key of %d bits or more", name, keyBits)
	}
	if key.Equal(own.Public()) {
		return nil, fmt.Errorf("%s is the merchant's own; it must be the gateway's", name)
	}
	return key, nil
}

// read returns the DER of a key in PEM or bare base64. What is no key fails to parse afterwards.
func read(name string, value remote.Secret, file string) ([]byte, error) {
	text, err := remote.Read(name, value, file)
	if block, _ := pem.Decode([]byte(text)); block != nil {
		return block.Bytes, nil
	}
	der, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	return der, err
}

// Certificates returns those in a PEM text that have an RSA key. Alipay's roots include an SM2 one, which is left out.
func Certificates(text []byte) (found []*x509.Certificate) {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if c, err := x509.ParseCertificate(block.Bytes); err == nil && c.PublicKeyAlgorithm == x509.RSA {
			found = append(found, c)
		}
	}
	return found
}

// Sign returns the signature of some content.
func Sign(key *rsa.PrivateKey, content []byte) (string, error) {
	digest := sha256.Sum256(content)
	signature, err := rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
	return base64.StdEncoding.EncodeToString(signature), err
}

// Signed reports whether a signature of some content was made with a key's private half.
func Signed(key *rsa.PublicKey, content []byte, signature string) bool {
	raw, err := base64.StdEncoding.DecodeString(signature)
	digest := sha256.Sum256(content)
	return err == nil && rsa.VerifyPKCS1v15(key, crypto.SHA256, digest[:], raw) == nil
}
