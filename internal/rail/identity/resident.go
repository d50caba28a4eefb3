package identity

import (
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

// This file knows China's resident ID numbers, as GB 11643 sets them out.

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
	if _, ok := bornIn(id.Number); !ok {
		return id, fault.Field("id_number", "the birth date in it does not exist")
	}
	return id, nil
}

func bornIn(number string) (dictionary.Date, bool) {
	born, err := time.Parse("20060102", number[6:14])
	return dictionary.DateOf(born), err == nil
}

// Key returns the type and number under which a normalized document's holder is known.
// A resident's number is theirs under whatever type it is typed.
func (id Document) Key() Document {
	if id.Type != Resident && (len(id.Number) == 15 || len(id.Number) == 18) {
		if resident, err := id.normalizeResident(); err == nil {
			return Document{Type: Resident, Number: resident.Number}
		}
	}
	return Document{Type: id.Type, Number: id.Number}
}

// Issuer returns the country that tells the document's holder from others with its Key, or "".
func (id Document) Issuer() string {
	if id.Country == "" || id.Key().Type == Resident {
		return ""
	}
	return id.Country
}

// Apart reports whether the issuers of two documents with one Key show that they are different people's.
func Apart(issuer, other string) bool { return issuer != "" && other != "" && issuer != other }

// Is reports whether two normalized documents may be one person's.
func (id Document) Is(other Document) bool {
	return id.Key() == other.Key() && !Apart(id.Issuer(), other.Issuer())
}
