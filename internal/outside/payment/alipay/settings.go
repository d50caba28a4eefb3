package alipay

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"strings"
	"time"

	"railpool/internal/outside/remote"
)

// Settings are the keys under payment.alipay. Keys are PEM, or the bare base64 that Alipay's tools give.
type Settings struct {
	URL      string `mapstructure:"url"`
	AppID    string `mapstructure:"app_id"`
	SellerID string `mapstructure:"seller_id"` // the merchant's PID, 2088…

	PrivateKey     remote.Secret `mapstructure:"private_key"` // the application's
	PrivateKeyFile string        `mapstructure:"private_key_file"`
	PublicKey      remote.Secret `mapstructure:"public_key"` // Alipay's, not the application's
	PublicKeyFile  string        `mapstructure:"public_key_file"`
}

// DefaultSettings names the live service, with no credentials.
func DefaultSettings() Settings { return Settings{URL: "https://openapi.alipay.com/gateway.do"} }

// Enabled reports whether any credential is set.
func (s Settings) Enabled() bool { return s != Settings{URL: s.URL} }

// New checks the settings and returns the gateway. It calls nobody.
func New(s Settings) (*Gateway, error) {
	if err := remote.CheckURL("payment.alipay.url", s.URL); err != nil {
		return nil, err
	}
	if s.AppID == "" || s.SellerID == "" {
		return nil, errors.New("payment.alipay.app_id and payment.alipay.seller_id are required")
	}
	privateText, err := remote.Read("payment.alipay.private_key", s.PrivateKey, s.PrivateKeyFile)
	if err != nil {
		return nil, err
	}
	publicText, err := remote.Read("payment.alipay.public_key", s.PublicKey, s.PublicKeyFile)
	if err != nil {
		return nil, err
	}
	private, public := parsePrivate(keyBytes(privateText)), parsePublic(keyBytes(publicText))
	switch {
	case private == nil || private.N.BitLen() < keyBits:
		return nil, errors.New("payment.alipay.private_key is not an RSA private key of 2048 bits or more")
	case public == nil || public.N.BitLen() < keyBits:
		return nil, errors.New("payment.alipay.public_key is not an RSA public key of 2048 bits or more")
	case public.Equal(private.Public()):
		return nil, errors.New("payment.alipay.public_key is the application's own; it must be Alipay's")
	}
	return &Gateway{
		url: s.URL, appID: s.AppID, sellerID: s.SellerID, private: private, public: public,
		client: remote.NewClient(15 * time.Second), downloads: remote.NewClient(10 * time.Minute),
	}, nil
}

const keyBits = 2048

// keyBytes returns a key's DER. What is no key fails to parse afterwards.
func keyBytes(text string) []byte {
	if block, _ := pem.Decode([]byte(text)); block != nil {
		return block.Bytes
	}
	der, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	return der
}

// parsePrivate reads either of the forms that Alipay's key tool writes.
func parsePrivate(der []byte) *rsa.PrivateKey {
	if key, err := x509.ParsePKCS1PrivateKey(der); err == nil {
		return key
	}
	parsed, _ := x509.ParsePKCS8PrivateKey(der)
	key, _ := parsed.(*rsa.PrivateKey)
	return key
}

func parsePublic(der []byte) *rsa.PublicKey {
	parsed, _ := x509.ParsePKIXPublicKey(der)
	key, _ := parsed.(*rsa.PublicKey)
	return key
}
