package notice

import "railpool/internal/outside/remote"

// Settings are the keys under notice.
type Settings struct {
	Language string          `mapstructure:"language"` // for a notice that names none: zh or en
	SMTP     SMTPSettings    `mapstructure:"smtp"`
	Webhook  WebhookSettings `mapstructure:"webhook"`
}

// SMTPSettings name a mail server. Mail is off without a host.
type SMTPSettings struct {
	Host string `mapstructure:"host"`
	Port int    `mapstructure:"port"`
	// TLS is starttls, implicit or none. The default, auto, is none on loopback,
	// implicit on port 465, and otherwise starttls, which is then required.
	TLS          string        `mapstructure:"tls"`
	CAFile       string        `mapstructure:"ca_file"` // PEM certificates to trust instead of the system's
	From         string        `mapstructure:"from"`
	Username     string        `mapstructure:"username"`
	Password     remote.Secret `mapstructure:"password"`
	PasswordFile string        `mapstructure:"password_file"`
}

// WebhookSettings name a receiver of Standard Webhooks. It is off without a URL.
type WebhookSettings struct {
	URL        remote.Secret `mapstructure:"url"`    // may hold a token
	Secret     remote.Secret `mapstructure:"secret"` // base64, with or without whsec_
	SecretFile string        `mapstructure:"secret_file"`
}

// DefaultSettings has every channel off.
func DefaultSettings() Settings {
	return Settings{Language: "zh", SMTP: SMTPSettings{Port: 587, TLS: "auto"}}
}
