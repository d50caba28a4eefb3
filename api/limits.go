package api

import (
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/kit/throttle"
	"railpool/internal/people/account"
)

// Settings are the API's part of config.yaml.
type Settings struct {
	TrustedProxies []string  `mapstructure:"trusted_proxies"`
	RateLimit      RateLimit `mapstructure:"rate_limit"`
}

// RateLimit sets flood control, in requests a second on each node.
type RateLimit struct {
	Enabled bool    `mapstructure:"enabled"`
	Address float64 `mapstructure:"address"` // for callers who are not signed in
	Account float64 `mapstructure:"account"`
	Key     float64 `mapstructure:"key"`
	Kiosk   float64 `mapstructure:"kiosk"`
	SignUp  float64 `mapstructure:"sign_up"` // registrations and password resets from one address
}

// DefaultSettings trusts no proxy and has flood control on.
func DefaultSettings() Settings {
	return Settings{RateLimit: RateLimit{Enabled: true, Address: 300, Account: 10, Key: 1000, Kiosk: 5, SignUp: 1}}
}

// A caller may spend this long's allowance at once.
const (
	burst       = 10 * time.Second
	signUpBurst = 30 * time.Minute
)

// limits is nil when flood control is off.
type limits struct{ address, account, key, kiosk, signUp *throttle.Limiter }

func newLimits(r RateLimit) *limits {
	if !r.Enabled {
		return nil
	}
	limiter := func(rate float64, burst time.Duration) *throttle.Limiter {
		return throttle.New(rate, max(1, int(rate*burst.Seconds())))
	}
	return &limits{limiter(r.Address, burst), limiter(r.Account, burst), limiter(r.Key, burst), limiter(r.Kiosk, burst), limiter(r.SignUp, signUpBurst)}
}

func (s *Server) allowAddress(c *Call) error {
	if !c.limited {
		return nil
	}
	return allow(s.limits.address, c.Address())
}

// admitAnyone limits an endpoint that needs no credentials. Once an address has
// used up its allowance, those behind it who are signed in go on with their own.
func (s *Server) admitAnyone(c *Call) error {
	err := s.allowAddress(c)
	if err != nil && c.Token() != "" && !s.CutOff() {
		if caller, unknown := s.Authenticate(c, c.Token()); unknown == nil {
			return s.limits.allowCaller(caller)
		}
	}
	return err
}

// AllowSignUp counts a registration or a password reset against the caller's address.
func (s *Server) AllowSignUp(c *Call) error {
	if !c.limited {
		return nil
	}
	return allow(s.limits.signUp, c.Address())
}

func (l *limits) allowCaller(c account.Caller) error {
	switch {
	case l == nil:
		return nil
	case c.Role == account.Passenger:
		return allow(l.account, c.ID)
	case c.Role == account.Kiosk:
		return allow(l.kiosk, c.ID)
	}
	return allow(l.key, c.ID)
}

func allow(limiter *throttle.Limiter, key string) error {
	if wait, ok := limiter.Allow(key); !ok {
		return &fault.Error{Code: fault.TooFast, Message: "too many requests; slow down", RetryAfter: wait}
	}
	return nil
}
