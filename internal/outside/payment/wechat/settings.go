package wechat

import (
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"regexp"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"railpool/internal/kit/clock"
	"railpool/internal/outside/payment/signing"
	"railpool/internal/outside/remote"
)

// Settings are the keys under payment.wechat. Keys are PEM, as the merchant platform gives them.
type Settings struct {
	URL        string  `mapstructure:"url"`
	Rate       float64 `mapstructure:"rate"` // calls a second
	AppID      string  `mapstructure:"app_id"`
	MerchantID string  `mapstructure:"merchant_id"`
	CertSerial string  `mapstructure:"cert_serial"` // of the merchant's API certificate

	PrivateKey     remote.Secret `mapstructure:"private_key"` // that certificate's
	PrivateKeyFile string        `mapstructure:"private_key_file"`
	APIv3Key       remote.Secret `mapstructure:"api_v3_key"`
	APIv3KeyFile   string        `mapstructure:"api_v3_key_file"`

	// A merchant that has no WeChat Pay public key leaves these out, and the platform certificates are used.
	PublicKeyID   string        `mapstructure:"public_key_id"`
	PublicKey     remote.Secret `mapstructure:"public_key"`
	PublicKeyFile string        `mapstructure:"public_key_file"`
}

// DefaultSettings names the live service, with no credentials. Its rate is WeChat Pay's limit for refunds.
func DefaultSettings() Settings { return Settings{URL: "https://api.mch.weixin.qq.com", Rate: 150} }

// Enabled reports whether any credential is set.
func (s Settings) Enabled() bool { return s != Settings{URL: s.URL, Rate: s.Rate} }

var (
	digits      = regexp.MustCompile(`^\d{1,32}$`)
	hexadecimal = regexp.MustCompile(`^[0-9A-Fa-f]{1,64}$`)
)

// New checks the settings and returns the gateway. It calls nobody.
func New(s Settings, now clock.Clock) (*Gateway, error) {
	switch err := remote.CheckURL("payment.wechat.url", s.URL); {
	case err != nil:
		return nil, err
	case s.AppID == "":
		return nil, errors.New("payment.wechat.app_id is required")
	case !digits.MatchString(s.MerchantID):
		return nil, errors.New("payment.wechat.merchant_id must be the merchant's number (mchid)")
	case !hexadecimal.MatchString(s.CertSerial):
		return nil, errors.New("payment.wechat.cert_serial must be the serial number of the merchant's API certificate, in hexadecimal")
	}
	g := &Gateway{
		url: strings.TrimRight(s.URL, "/"), appID: s.AppID, merchantID: s.MerchantID, certSerial: strings.ToUpper(s.CertSerial),
		publicKeyID: s.PublicKeyID, strangers: rate.NewLimiter(rate.Every(strangersEvery), 1), rate: s.Rate, now: now,
		client: remote.Paced(remote.NewClient(15*time.Second), s.Rate), downloads: remote.NewClient(10 * time.Minute),
	}
	var err error
	if g.private, err = signing.ReadPrivate("payment.wechat.private_key", s.PrivateKey, s.PrivateKeyFile); err != nil {
		return nil, err
	}
	if g.cipher, err = readCipher(s); err != nil {
		return nil, err
	}
	if s.PublicKeyID == "" && s.PublicKey == "" && s.PublicKeyFile == "" {
		return g, nil
	}
	if !strings.HasPrefix(s.PublicKeyID, publicKeyPrefix) {
		return nil, errors.New("payment.wechat.public_key_id must be the ID of WeChat Pay's public key, which begins with " + publicKeyPrefix)
	}
	public, err := signing.ReadPublic("payment.wechat.public_key", s.PublicKey, s.PublicKeyFile, g.private)
	if err != nil {
		return nil, err
	}
	g.keys.Store(s.PublicKeyID, public)
	return g, nil
}

func readCipher(s Settings) (cipher.AEAD, error) {
	key, err := remote.Read("payment.wechat.api_v3_key", s.APIv3Key, s.APIv3KeyFile)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher([]byte(key))
	if err != nil || len(key) != 32 {
		return nil, errors.New("payment.wechat.api_v3_key must be the 32 characters of the APIv3 key")
	}
	return cipher.NewGCM(block)
}
