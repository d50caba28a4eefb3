package alipay

import (
	"errors"
	"time"

	"railpool/internal/kit/clock"
	"railpool/internal/outside/payment/signing"
	"railpool/internal/outside/remote"
)

// Settings are the keys under payment.alipay. Keys are PEM, or the bare base64 that Alipay's tools give.
type Settings struct {
	URL      string  `mapstructure:"url"`
	Rate     float64 `mapstructure:"rate"` // calls a second
	AppID    string  `mapstructure:"app_id"`
	SellerID string  `mapstructure:"seller_id"` // the merchant's PID, 2088…

	PrivateKey     remote.Secret `mapstructure:"private_key"` // the application's
	PrivateKeyFile string        `mapstructure:"private_key_file"`
	PublicKey      remote.Secret `mapstructure:"public_key"` // Alipay's, not the application's
	PublicKeyFile  string        `mapstructure:"public_key_file"`

	Certificates `mapstructure:",squash"`
}

// Certificates take the place of Alipay's public key in certificate mode. Each is PEM.
type Certificates struct {
	AppCert        remote.Secret `mapstructure:"app_cert"`
	AppCertFile    string        `mapstructure:"app_cert_file"`
	AlipayCert     remote.Secret `mapstructure:"alipay_cert"`
	AlipayCertFile string        `mapstructure:"alipay_cert_file"`
	RootCert       remote.Secret `mapstructure:"root_cert"`
	RootCertFile   string        `mapstructure:"root_cert_file"`
}

// DefaultSettings names the live service, with no credentials.
func DefaultSettings() Settings {
	return Settings{URL: "https://openapi.alipay.com/gateway.do", Rate: 150}
}

// Enabled reports whether any credential is set.
func (s Settings) Enabled() bool { return s != Settings{URL: s.URL, Rate: s.Rate} }

// New checks the settings and returns the gateway. It calls nobody.
func New(s Settings, now clock.Clock) (*Gateway, error) {
	if err := remote.CheckURL("payment.alipay.url", s.URL); err != nil {
		return nil, err
	}
	if s.AppID == "" || s.SellerID == "" {
		return nil, errors.New("payment.alipay.app_id and payment.alipay.seller_id are required")
	}
	private, err := signing.ReadPrivate("payment.alipay.private_key", s.PrivateKey, s.PrivateKeyFile)
	if err != nil {
		return nil, err
	}
	trust, err := newTrust(s, private)
	if err != nil {
		return nil, err
	}
	return &Gateway{
		url: s.URL, appID: s.AppID, sellerID: s.SellerID, private: private, trust: trust, rate: s.Rate, now: now,
		client: remote.Paced(remote.NewClient(15*time.Second), s.Rate), downloads: remote.NewClient(10 * time.Minute),
	}, nil
}
