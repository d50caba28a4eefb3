package identity

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/rules"
)

// Kind is a type of document that a railway takes.
type Kind struct {
	Name    string      `mapstructure:"name"`
	Label   rules.Label `mapstructure:"label"`
	Form    string      `mapstructure:"form"`    // a regular expression for the whole number
	Country bool        `mapstructure:"country"` // many countries issue it, so its holder can name one

	form *regexp.Regexp // nil for a resident ID
}

// Kinds are all that a railway takes, the most usual first.
type Kinds []Kind

const anyNumber = "[A-Z0-9]{5,20}"

// usual are China Railway's. A resident ID has a check of its own in place of a form.
var usual = Kinds{
	{Name: Resident, Label: rules.Label{Zh: "居民身份证", En: "Resident ID card"}},
	{Name: Passport, Label: rules.Label{Zh: "护照", En: "Passport"}, Form: anyNumber, Country: true},
	{Name: HongKongMacao, Label: rules.Label{Zh: "港澳居民来往内地通行证", En: "Hong Kong or Macao permit"}, Form: anyNumber},
	{Name: Taiwan, Label: rules.Label{Zh: "台湾居民来往大陆通行证", En: "Taiwan permit"}, Form: anyNumber},
	{Name: ForeignResident, Label: rules.Label{Zh: "外国人永久居留身份证", En: "Foreign permanent resident ID"}, Form: anyNumber},
}

var kindName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,31}$`)

// Limits on the settings, and on a number of any form.
const (
	maxKinds  = 50
	maxNumber = 40
)

// Compile returns the kinds that some settings list, ready for use. No list means the usual ones, and an entry with no form takes its usual one.
func Compile(listed Kinds) (Kinds, error) {
	if len(listed) == 0 {
		listed = usual
	} else if len(listed) > maxKinds {
		return nil, fault.Field("documents", "may list %d", maxKinds)
	}
	kinds := slices.Clone(listed)
	for i := range kinds {
		k, field := &kinds[i], fmt.Sprintf("documents[%d]", i)
		switch known := usual.Find(k.Name); {
		case !kindName.MatchString(k.Name) || kinds[:i].Find(k.Name) != nil:
			return nil, fault.Field(field, "needs a name of its own, in small letters, digits and _")
		case k.Name == Resident && k.Form != "":
			return nil, fault.Field(field, "resident is China's ID card, and has no form; give yours another name")
		case k.Form == "" && known == nil:
			return nil, fault.Field(field, "needs a form, such as [0-9]{8}")
		case k.Form == "":
			k.Form, k.Country, k.Label = known.Form, known.Country, cmp.Or(k.Label, known.Label)
		}
		if k.Label = k.Label.Or(k.Name); k.Form != "" {
			var err error
			if k.form, err = regexp.Compile("(?i)^(?:" + k.Form + ")$"); err != nil {
				return nil, fault.Field(field, "its form is no regular expression: %v", err)
			}
		}
	}
	return kinds, nil
}

// Find returns the kind of a name, or nil.
func (kinds Kinds) Find(name string) *Kind {
	if at := slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == name }); at >= 0 {
		return &kinds[at]
	}
	return nil
}

var separators = strings.NewReplacer(" ", "", "-", "", ".", "")

// Normalize returns the one spelling of a document, or says what is wrong with it.
func (kinds Kinds) Normalize(id Document) (_ Document, err error) {
	id.Type, id.Number = strings.ToLower(fold(id.Type)), separators.Replace(strings.ToUpper(fold(id.Number)))
	kind := kinds.Find(id.Type)
	if kind == nil {
		var names []string
		for _, k := range kinds {
			names = append(names, k.Name)
		}
		return id, fault.Field("id_type", "must be one of %s", strings.Join(names, ", "))
	}
	if id.Country, err = country(id.Country); err != nil {
		return id, err
	} else if !kind.Country {
		id.Country = ""
	}
	switch {
	case kind.form == nil:
		return id.normalizeResident()
	case id.Number != "" && len(id.Number) <= maxNumber && !strings.ContainsFunc(id.Number, notLetterOrDigit) && kind.form.MatchString(id.Number):
		return id, nil
	case kind.Form == anyNumber:
		return id, fault.Field("id_number", "must be 5 to 20 letters and digits")
	}
	return id, fault.Field("id_number", "is not in the form of a %s, which is %s", kind.Label.En, kind.Form)
}

func notLetterOrDigit(r rune) bool { return (r < '0' || r > '9') && (r < 'A' || r > 'Z') && r != '/' }

func country(code string) (string, error) {
	if code = fold(code); code == "" {
		return "", nil
	}
	region, err := language.ParseRegion(code)
	if err != nil || !region.IsCountry() {
		return "", fault.Field("country", "must be a country's two letters in ISO 3166-1, such as KE")
	}
	return region.Canonicalize().String(), nil
}
