// Package identity says who a passenger is. A person is a document's type, number and any country, never a name.
package identity

import (
	"net/mail"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"railpool/internal/kit/fault"
)

// The document types that China Railway takes.
const (
	Resident        = "resident"
	Passport        = "passport"
	HongKongMacao   = "hk_macao_permit"
	Taiwan          = "taiwan_permit"
	ForeignResident = "foreign_resident"
)

// Limits on what is kept about a passenger.
const (
	maxName  = 100 // characters
	maxEmail = 254
)

// Document is a person's document.
type Document struct {
	Type    string `bson:"id_type"`
	Number  string `bson:"id_number"`         // masked in every answer
	Country string `bson:"country,omitempty"` // the issuer, for a type that many countries have
}

// Person is the keyed hash of a normalized Document's Key. People of different countries can share one.
type Person string

// Passenger is a person as a ticket names them.
type Passenger struct {
	Name      string `bson:"name"`
	Document  `bson:",inline"`
	Phone     string `bson:"phone,omitempty"`
	Email     string `bson:"email,omitempty"`
	BirthDate string `bson:"birth_date,omitempty"`
}

var (
	phoneNumber = regexp.MustCompile(`^\+?[0-9][0-9 ()-]{3,24}$`)
)

func fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = width.Fold.String(text)
	}
	return strings.TrimSpace(text)
}

// Masked returns the identity with all but the ends of its number hidden:
// the first four and last three characters, and at most a third of a short one.
func (id Document) Masked() Document {
	n := len(id.Number)
	shown := n / 3
	if n >= 18 {
		shown = 7
	}
	tail := shown / 2
	id.Number = id.Number[:shown-tail] + strings.Repeat("*", n-shown) + id.Number[n-tail:]
	return id
}

// Passenger checks a passenger and normalizes their identity. The name stays as typed.
func (kinds Kinds) Passenger(p Passenger) (Passenger, error) {
	var err error
	if p.Document, err = kinds.Normalize(p.Document); err != nil {
		return p, err
	}
	p.Phone, p.Email = fold(p.Phone), strings.TrimSpace(p.Email)
	switch {
	case strings.TrimSpace(p.Name) == "":
		return p, fault.Field("name", "is required")
	case utf8.RuneCountInString(p.Name) > maxName:
		return p, fault.Field("name", "is longer than %d characters", maxName)
	case !utf8.ValidString(p.Name) || strings.ContainsFunc(p.Name, unprintable):
		return p, fault.Field("name", "holds a line break or another character that cannot be printed")
	case p.Phone != "" && !phoneNumber.MatchString(p.Phone):
		return p, fault.Field("phone", "is not a phone number")
	case p.Email != "" && !ValidEmail(p.Email):
		return p, fault.Field("email", "is not an email address")
	}
	return p, p.checkBirthDate()
}

func unprintable(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError }

// ValidEmail reports whether a text is one email address.
func ValidEmail(text string) bool {
	address, err := mail.ParseAddress(text)
	return err == nil && address.Address == text && len(text) <= maxEmail
}

// Masked returns the passenger as answers show them: the name, and no number in full.
func (p Passenger) Masked() Passenger {
	return Passenger{Name: p.Name, Document: p.Document.Masked()}
}

// MaskName keeps a name's first character, for screens that others can see.
func MaskName(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	return string(first) + strings.Repeat("*", min(max(utf8.RuneCountInString(name)-1, 1), 6))
}
