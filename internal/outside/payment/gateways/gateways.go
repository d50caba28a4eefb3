// Package gateways builds the payment gateways that the settings name.
package gateways

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/kit/clock"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/alipay"
	"railpool/internal/outside/payment/sandbox"
	"railpool/internal/outside/payment/stripe"
)

// The payment methods, as the API names them.
const (
	Sandbox = "sandbox"
	Alipay  = "alipay"
	Stripe  = "stripe"
)

// Settings are the keys under payment.
type Settings struct {
	Sandbox sandbox.Settings `mapstructure:"sandbox"`
	Alipay  alipay.Settings  `mapstructure:"alipay"`
	Stripe  stripe.Settings  `mapstructure:"stripe"`
}

// DefaultSettings has every gateway off.
func DefaultSettings() Settings {
	return Settings{Alipay: alipay.DefaultSettings(), Stripe: stripe.DefaultSettings()}
}

// Open returns the gateways that are on, by method. A gateway is on once any of its credentials
// is set, and then needs them all. The arguments after s serve the sandbox, a *sandbox.Gateway.
func Open(ctx context.Context, s Settings, client *mongo.Client, prefix, publicURL string, now clock.Clock) (map[string]payment.Gateway, error) {
	open := map[string]payment.Gateway{}
	var err error
	if s.Sandbox.Enabled {
		if open[Sandbox], err = sandbox.Open(ctx, client, prefix, publicURL, now); err != nil {
			return nil, err
		}
	}
	if s.Alipay.Enabled() {
		if open[Alipay], err = alipay.New(s.Alipay); err != nil {
			return nil, err
		}
	}
	if s.Stripe.Enabled() {
		if open[Stripe], err = stripe.New(s.Stripe); err != nil {
			return nil, err
		}
	}
	return open, nil
}
