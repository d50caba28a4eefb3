package gateways_test

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/alipay"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/paymenttest"
)

func configured(t *testing.T) gateways.Settings {
	settings := gateways.DefaultSettings()
	for _, start := range paymenttest.Each {
		start(t).Configure(&settings)
	}
	return settings
}

func open(t *testing.T, s gateways.Settings) (map[string]payment.Gateway, error) {
	return gateways.Open(t.Context(), s, nil, "", "", time.Now)
}

func TestEveryGatewayIsOffByDefault(t *testing.T) {
	opened, err := open(t, gateways.DefaultSettings())
	require.NoError(t, err)
	require.Empty(t, opened)
}

func TestBadSettingsAreNamed(t *testing.T) {
	certify := func(s *gateways.Settings) *alipay.Settings {
		paymenttest.NewCertifiedAlipay(t).Configure(s)
		return &s.Alipay
	}
	for want, spoil := range map[string]func(*gateways.Settings){
		"payment.alipay.seller_id":                    func(s *gateways.Settings) { s.Alipay.SellerID = "" },
		"payment.alipay.private_key is not":           func(s *gateways.Settings) { s.Alipay.PrivateKey = "hunter2" },
		"payment.alipay.public_key is not":            func(s *gateways.Settings) { s.Alipay.PublicKey = s.Alipay.PrivateKey },
		"payment.alipay.url must be an https URL":     func(s *gateways.Settings) { s.Alipay.URL = "http://alipay.invalid/" },
		"payment.alipay.public_key or the three cert": func(s *gateways.Settings) { s.Alipay.RootCertFile = "root.crt" },
		"payment.alipay.root_cert_file is required":   func(s *gateways.Settings) { certify(s).RootCert = "" },
		"payment.alipay.app_cert is not an RSA cert":  func(s *gateways.Settings) { certify(s).AppCert = "hunter2" },
		"payment.alipay.app_cert is not the cert":     func(s *gateways.Settings) { certify(s); s.Alipay.AppCert = s.Alipay.AlipayCert },
		"payment.alipay.alipay_cert is the merchant":  func(s *gateways.Settings) { certify(s); s.Alipay.AlipayCert = s.Alipay.AppCert },
		"payment.wechat.app_id":                       func(s *gateways.Settings) { s.WeChat.AppID = "" },
		"payment.wechat.merchant_id":                  func(s *gateways.Settings) { s.WeChat.MerchantID = "wx1" },
		"payment.wechat.cert_serial":                  func(s *gateways.Settings) { s.WeChat.CertSerial = "0A:1B" },
		"payment.wechat.api_v3_key must be":           func(s *gateways.Settings) { s.WeChat.APIv3Key = "hunter2 hunter2!" },
		"payment.wechat.public_key_id":                func(s *gateways.Settings) { s.WeChat.PublicKeyID = "" },
		"payment.wechat.public_key_file is required":  func(s *gateways.Settings) { s.WeChat.PublicKey = "" },
		"payment.stripe.secret_key must be":           func(s *gateways.Settings) { s.Stripe.SecretKey = "pk_hunter2" },
		"payment.stripe.secret_key_file, not both":    func(s *gateways.Settings) { s.Stripe.SecretKeyFile = "key" },
		"stripe.webhook_secret_file is required":      func(s *gateways.Settings) { s.Stripe.WebhookSecret = "" },
		"payment.stripe.secret_key_file cannot be r":  func(s *gateways.Settings) { s.Stripe.SecretKey, s.Stripe.SecretKeyFile = "", "sk_hunter2" },
	} {
		settings := configured(t)
		spoil(&settings)
		_, err := open(t, settings)
		require.ErrorContains(t, err, want)
		require.NotContains(t, err.Error(), "hunter2")
	}
}

func TestKeyFromPEMFile(t *testing.T) {
	settings := configured(t)
	der, err := base64.StdEncoding.DecodeString(string(settings.Alipay.PrivateKey))
	require.NoError(t, err)
	settings.Alipay.PrivateKey, settings.Alipay.PrivateKeyFile = "", filepath.Join(t.TempDir(), "key.pem")
	require.NoError(t, os.WriteFile(settings.Alipay.PrivateKeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), 0o600))
	opened, err := open(t, settings)
	require.NoError(t, err)
	is(t, "NONE", payment.Pending)(opened[gateways.Alipay].Query(t.Context(), "NONE", ""))
}

func TestSecretsDoNotPrint(t *testing.T) {
	settings := configured(t)
	settings.Stripe.SecretKey, settings.Alipay.AppID, settings.WeChat.CertSerial = "sk_test_hunter2", "another", "FF"
	opened, err := open(t, settings)
	require.NoError(t, err)
	encoded, err := json.Marshal(settings)
	require.NoError(t, err)
	shown := fmt.Sprintf("%v %+[1]v %#[1]v %s", settings, encoded)
	for _, gateway := range opened {
		_, err := gateway.Query(t.Context(), "NONE", "")
		require.Error(t, err, "wrong credentials must not read as an unknown payment")
		shown += err.Error()
	}
	require.NotContains(t, shown, "hunter2")
	require.NotContains(t, shown, string(settings.Alipay.PrivateKey))
	require.NotContains(t, shown, string(settings.WeChat.APIv3Key))
}

func TestNodesShareEachRate(t *testing.T) {
	settings := configured(t)
	settings.Alipay.Rate, settings.Stripe.Rate, settings.WeChat.Rate = 100, 100, 100
	for nodes, share := range map[int]float64{0: 100, 4: 25} {
		opened, err := open(t, settings.SharedBy(nodes))
		require.NoError(t, err)
		for method := range paymenttest.Each {
			require.Equal(t, share, opened[method].Rate(), method)
		}
	}
}
