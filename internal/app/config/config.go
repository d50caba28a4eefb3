// Package config reads railpool's settings from config.yaml and the
// environment. An unknown key or a bad value is an error that names it.
package config

import (
	"log/slog"
	"time"

	"railpool/api"
	"railpool/dictionary"
	"railpool/internal/kit/brand"
	"railpool/internal/ops/rollover"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/peers"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/store/commit"
	"railpool/orderpool"
)

// Config is every setting. The config.yaml beside go.mod explains each.
type Config struct {
	Listen     string         `mapstructure:"listen"`
	PublicURL  string         `mapstructure:"public_url"`
	DataDir    string         `mapstructure:"data_dir"`
	Zone       Zone           `mapstructure:"timezone"`
	Clock      time.Time      `mapstructure:"clock"`
	SearchOnly bool           `mapstructure:"search_only"`
	Railway    brand.Settings `mapstructure:"railway"`
	Documents  identity.Kinds `mapstructure:"documents"`
	Mongo      Mongo          `mapstructure:"mongo"`
	Peers      peers.Settings `mapstructure:"peers"`
	Metrics    Metrics        `mapstructure:"metrics"`
	Log        Log            `mapstructure:"log"`

	API      api.Settings      `mapstructure:",squash"`
	Rules    rules.Rules       `mapstructure:",squash"`
	Rollover rollover.Settings `mapstructure:"rollover"`
	Commit   commit.Settings   `mapstructure:"commit"`
	Account  account.Settings  `mapstructure:"account"`
	Payment  gateways.Settings `mapstructure:"payment"`
	Notice   notice.Settings   `mapstructure:"notice"`
	Receipt  orderpool.Issuer  `mapstructure:"receipt"`
}

// Zone is a time zone, written as its IANA name.
type Zone struct{ *time.Location }

// UnmarshalText implements encoding.TextUnmarshaler.
func (z *Zone) UnmarshalText(name []byte) (err error) {
	z.Location, err = dictionary.LoadZone(string(name))
	return err
}

// Mongo names the databases.
type Mongo struct {
	URI    string `mapstructure:"uri"` // empty for the built-in MongoDB
	Prefix string `mapstructure:"prefix"`
}

// Metrics says where metrics and profiles are served.
type Metrics struct {
	Listen string `mapstructure:"listen"` // empty for nowhere
}

// Log sets what is logged, and how.
type Log struct {
	Level  slog.Level `mapstructure:"level"`
	Format string     `mapstructure:"format"`
}

// Default returns the settings that hold where none is given.
func Default() Config {
	zone, _ := dictionary.LoadZone("Asia/Shanghai") // the zone data is compiled in
	return Config{
		Listen: "127.0.0.1:8080", DataDir: "data", Zone: Zone{zone}, Mongo: Mongo{Prefix: "railpool"}, Log: Log{Format: "text"},
		API: api.DefaultSettings(), Rules: rules.Default(), Rollover: rollover.DefaultSettings(), Commit: commit.DefaultSettings(),
		Account: account.DefaultSettings(), Payment: gateways.DefaultSettings(), Notice: notice.DefaultSettings(),
		Receipt: orderpool.Issuer{TaxRate: pricing.UsualTax},
	}
}
