// Package identity says who a passenger is. A person is a document's type and number, never a name.
package identity

import (
	"net/mail"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/rules"
)

// The document types.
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
	Type   string `bson:"id_type"`
	Number string `bson:"id_number"` // masked in every answer
}

// Person is the keyed hash of a normalized Document.
type Person string

// Passenger is a person as a ticket names them.
type Passenger struct {
	Name     string `bson:"name"`
	Document `bson:",inline"`
	Phone    string `bson:"phone,omitempty"`
	Email    string `bson:"email,omitempty"`
}

var (
	otherNumber = regexp.MustCompile(`^[A-Z0-9]{5,20}$`)
	phoneNumber = regexp.MustCompile(`^\+?[0-9][0-9 ()-]{3,24}$`)
)

// Normalize returns the one spelling of an identity, or says what is wrong with it.
func (id Document) Normalize() (Document, error) {
	id.Type, id.Number = strings.ToLower(fold(id.Type)), strings.ToUpper(fold(id.Number))
	switch id.Type {
	case Resident:
		return id.normalizeResident()
	case Passport, HongKongMacao, Taiwan, ForeignResident:
		if !otherNumber.MatchString(id.Number) {
			return id, fault.Field("id_number", "must be 5 to 20 letters and digits")
		}
		return id, nil
	}
	return id, fault.Field("id_type", "must be resident, passport, hk_macao_permit, taiwan_permit or foreign_resident")
}

func fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = width.Fold.String(text)
	}
	return strings.TrimSpace(text)
}

// normalizeResident checks a number against GB 11643, and lengthens an old 15-digit one.
func (id Document) normalizeResident() (Document, error) {
	var number string // without the check character
	switch len(id.Number) {
	case 15:
		number = id.Number[:6] + "19" + id.Number[6:]
	case 18:
		number = id.Number[:17]
	}
	if number == "" || strings.Trim(number, "0123456789") != "" {
		return id, fault.Field("id_number", "a resident ID is 17 digits and a check character, or 15 digits")
	}
	sum := 0
	for i, weight := range [17]int{7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2} {
		sum += int(number[i]-'0') * weight
	}
	check := "10X98765432"[sum%11]
	if len(id.Number) == 15 {
		id.Number = number + string(check)
	}
	if id.Number[17] != check {
		return id, fault.Field("id_number", "the check character does not match: look for a mistyped digit").Because(fault.CheckCharacter)
	}
	if _, ok := id.born(); !ok {
		return id, fault.Field("id_number", "the birth date in it does not exist")
	}
	return id, nil
}

func (id Document) born() (time.Time, bool) {
	if id.Type != Resident {
		return time.Time{}, false
	}
	born, err := time.Parse("20060102", id.Number[6:14])
	return born, err == nil
}

// Age returns a normalized identity's age in whole years on a date, or rules.UnknownAge.
func (id Document) Age(on dictionary.Date) (int, error) {
	born, ok := id.born()
	if !ok {
		return rules.UnknownAge, nil
	}
	day := on.At(0, time.UTC)
	if born.After(day) {
		return 0, fault.Field("id_number", "the birth date in it is after the day of travel")
	}
	age := day.Year() - born.Year()
	if born.AddDate(age, 0, 0).After(day) {
		age--
	}
	return age, nil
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

// Normalize checks a passenger and normalizes their identity. The name stays as typed.
func (p Passenger) Normalize() (Passenger, error) {
	var err error
	if p.Document, err = p.Document.Normalize(); err != nil {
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
	return p, nil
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

// FoldName returns the form in which spellings of a name that differ only in spaces, case or width are equal.
func FoldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

// dialled returns a phone number's digits, without the zeros that begin a call.
func dialled(phone string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, fold(phone)), "0")
}

// PhoneTail returns the last eight digits of a phone number, which are the same with or without its country code.
func PhoneTail(phone string) string {
	digits := dialled(phone)
	return digits[max(0, len(digits)-8):]
}

// SamePhone reports whether two numbers differ only in their punctuation and their country code.
func SamePhone(a, b string) bool {
	return PhoneTail(a) == PhoneTail(b) && (strings.HasSuffix(dialled(a), dialled(b)) || strings.HasSuffix(dialled(b), dialled(a)))
}
