package stripe

import (
	"errors"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"railpool/internal/outside/remote"
)

// Settings are the keys under payment.stripe.
type Settings struct {
	URL  string  `mapstructure:"url"`
	Rate float64 `mapstructure:"rate"` // calls a second
	// Methods are Stripe's payment method types. One that settles days later cannot pay for a hold.
	Methods []string `mapstructure:"methods"`

	SecretKey         remote.Secret `mapstructure:"secret_key"`
	SecretKeyFile     string        `mapstructure:"secret_key_file"`
	WebhookSecret     remote.Secret `mapstructure:"webhook_secret"`
	WebhookSecretFile string        `mapstructure:"webhook_secret_file"`
}

// DefaultSettings names the live service, with no credentials. Its rate is Stripe's limit for any one endpoint.
func DefaultSettings() Settings {
	return Settings{URL: sdk.APIURL, Rate: 25, Methods: []string{"card"}}
}

// Enabled reports whether any credential is set.
func (s Settings) Enabled() bool {
	return s.SecretKey != "" || s.SecretKeyFile != "" || s.WebhookSecret != "" || s.WebhookSecretFile != ""
}

// New checks the settings and returns the gateway. It calls nobody.
func New(s Settings) (*Gateway, error) {
	if err := remote.CheckURL("payment.stripe.url", s.URL); err != nil {
		return nil, err
	}
	key, err := remote.Read("payment.stripe.secret_key", s.SecretKey, s.SecretKeyFile)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(key, "sk_") && !strings.HasPrefix(key, "rk_") {
		return nil, errors.New("payment.stripe.secret_key must be a secret or restricted key, which begins with sk_ or rk_")
	}
	webhookSecret, err := remote.Read("payment.stripe.webhook_secret", s.WebhookSecret, s.WebhookSecretFile)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(webhookSecret, "whsec_") {
		return nil, errors.New("payment.stripe.webhook_secret must be the endpoint's signing secret, which begins with whsec_")
	}
	backends := sdk.NewBackendsWithConfig(&sdk.BackendConfig{
		URL:               &s.URL,
		HTTPClient:        remote.Paced(remote.NewClient(15*time.Second), s.Rate),
		LeveledLogger:     &sdk.LeveledLogger{Level: sdk.LevelNull},
		EnableTelemetry:   new(false),
		MaxNetworkRetries: new(int64(0)), // the outbox retries
	})
	return &Gateway{
		client: sdk.NewClient(key, sdk.WithBackends(backends)), methods: s.Methods, rate: s.Rate,
		webhookSecret: webhookSecret, live: strings.HasPrefix(key[2:], "_live_"),
	}, nil
}
