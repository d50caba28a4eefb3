// Package brand is how a railway presents itself on its pages, tickets, receipts and mail.
package brand

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"railpool/internal/kit/fault"
)

// Settings are the keys under railway.
type Settings struct {
	Name     string `mapstructure:"name"`
	Logo     string `mapstructure:"logo"` // a file
	Colour   string `mapstructure:"colour"`
	Contact  string `mapstructure:"contact"`
	Terms    string `mapstructure:"terms"`
	TermsURL string `mapstructure:"terms_url"`
}

// Brand is the settings, with the logo read.
type Brand struct {
	Settings
	Image     []byte // nil if there is no logo
	ImageType string
}

const maxLogo = 256 << 10

var (
	colour     = regexp.MustCompile(`^(#[0-9A-Fa-f]{6})?$`)
	imageTypes = map[string]string{".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".svg": "image/svg+xml"}
)

// Load checks the settings, and reads the logo.
func Load(s Settings) (b Brand, err error) {
	link, err := url.Parse(s.TermsURL)
	switch b.Settings = s; {
	case utf8.RuneCountInString(s.Name) > 100 || strings.ContainsFunc(s.Name, unicode.IsControl):
		return b, fault.Field("name", "must be one line of at most 100 characters")
	case !colour.MatchString(s.Colour):
		return b, fault.Field("colour", `must be written as "#0b5cad", with the quotes`)
	case utf8.RuneCountInString(s.Contact) > 300:
		return b, fault.Field("contact", "must have at most 300 characters")
	case utf8.RuneCountInString(s.Terms) > 500:
		return b, fault.Field("terms", "must have at most 500 characters, to fit a ticket; link to the rest with terms_url")
	case s.TermsURL != "" && (err != nil || link.Host == "" || link.Scheme != "https" && link.Scheme != "http"):
		return b, fault.Field("terms_url", "must start with https:// or http://")
	case s.Logo == "":
		return b, nil
	}
	if b.ImageType = imageTypes[strings.ToLower(filepath.Ext(s.Logo))]; b.ImageType == "" {
		return b, fault.Field("logo", "must be a .png, .jpg or .svg file")
	}
	if b.Image, err = os.ReadFile(s.Logo); err != nil {
		return b, fault.Field("logo", "%v", err)
	} else if len(b.Image) > maxLogo {
		return b, fault.Field("logo", "must be at most %d KiB", maxLogo>>10)
	}
	return b, nil
}

// Signature returns the lines that end a message.
func (b *Brand) Signature() []string {
	return slices.DeleteFunc([]string{b.Name, b.Contact, b.Terms, b.TermsURL}, func(line string) bool { return line == "" })
}
