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
	"railpool/internal/outside/payment/wechat"
)

// The payment methods, as the API names them.
const (
	Sandbox = "sandbox"
	Alipay  = "alipay"
	Stripe  = "stripe"
	WeChat  = "wechat"
)

// Settings are the keys under payment.
type Settings struct {
	Sandbox sandbox.Settings `mapstructure:"sandbox"`
	Alipay  alipay.Settings  `mapstructure:"alipay"`
	Stripe  stripe.Settings  `mapstructure:"stripe"`
	WeChat  wechat.Settings  `mapstructure:"wechat"`
}

// DefaultSettings has every gateway off.
func DefaultSettings() Settings {
	return Settings{Alipay: alipay.DefaultSettings(), Stripe: stripe.DefaultSettings(), WeChat: wechat.DefaultSettings()}
}

// CallsBack reports whether a gateway is on that has to reach railpool from outside.
func (s Settings) CallsBack() bool {
	return s.Alipay.Enabled() || s.Stripe.Enabled() || s.WeChat.Enabled()
}

// SharedBy returns the settings for one of a number of nodes, among which each gateway's rate is divided.
func (s Settings) SharedBy(nodes int) Settings {
	for _, rate := range []*float64{&s.Alipay.Rate, &s.Stripe.Rate, &s.WeChat.Rate} {
		*rate /= float64(max(1, nodes))
	}
	return s
}

// Open returns the gateways that are on, by method. A gateway is on once any of its credentials
// is set, and then needs them all. client, prefix and publicURL serve the sandbox, a *sandbox.Gateway.
func Open(ctx context.Context, s Settings, client *mongo.Client, prefix, publicURL string, now clock.Clock) (map[string]payment.Gateway, error) {
	open := map[string]payment.Gateway{}
	var err error
	if s.Sandbox.Enabled {
		if open[Sandbox], err = sandbox.Open(ctx, client, prefix, publicURL, now); err != nil {
			return nil, err
		}
	}
	if s.Alipay.Enabled() {
		if open[Alipay], err = alipay.New(s.Alipay, now); err != nil {
			return nil, err
		}
	}
	if s.Stripe.Enabled() {
		if open[Stripe], err = stripe.New(s.Stripe); err != nil {
			return nil, err
		}
	}
	if s.WeChat.Enabled() {
		if open[WeChat], err = wechat.New(s.WeChat, now); err != nil {
			return nil, err
		}
	}
	return open, nil
}
