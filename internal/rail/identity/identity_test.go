package identity_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/dictionary/dictionarytest"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

func china(t *testing.T) identity.Kinds {
	kinds, err := identity.Compile(nil)
	require.NoError(t, err)
	return kinds
}

func TestNumbersHaveOneSpelling(t *testing.T) {
	for _, c := range []struct{ kind, typed, want string }{
		{"Resident ", "\u300011010519491231002x", "11010519491231002X"},
		{"resident", "110105000228002", "@11010519000228002"},
		{"resident", "@81000019900101001", "@81000019900101001"}, // Hong Kong
		{"resident", "@83000019900101001", "@83000019900101001"}, // Taiwan
		{"resident", "@93184019900101001", "@93184019900101001"}, // a foreign resident
		{"resident", "@11010520000229001", "@11010520000229001"},
		{"passport", "ｅ１２３４５６７８", "E12345678"},
		{"passport", "E123 456-78", "E12345678"},
		{"hk_macao_permit", "h1234", "H1234"},
		{"taiwan_permit", strings.Repeat("1", 20), strings.Repeat("1", 20)},
	} {
		got, err := china(t).Normalize(identity.Document{Type: c.kind, Number: checked(c.typed)})
		require.NoError(t, err, "%+v", c)
		assert.Equal(t, identity.Document{Type: strings.ToLower(strings.TrimSpace(c.kind)), Number: checked(c.want)}, got)
	}
}

// checked completes 17 digits that follow an @, by ISO 7064 MOD 11-2.
func checked(number string) string {
	digits, short := strings.CutPrefix(number, "@")
	if !short {
		return number
	}
	sum := 0
	for _, digit := range digits {
		sum = (sum + int(digit-'0')) * 2 % 11
	}
	return digits + string("0123456789X"[(12-sum)%11])
}

func TestWrongNumbersAreRefusedWithoutBeingRepeated(t *testing.T) {
	for kind, numbers := range map[string][]string{
		"resident": {"11010519491231002", "11010519491231002XX", "1101051949123100X2", "110105000229002", "11010549123100X", "@11010519001301001", "一二三四五六"},
		"passport": {"E123", strings.Repeat("1", 21), "E123_45678", "E1234567É"},
	} {
		for _, number := range numbers {
			_, err := china(t).Normalize(identity.Document{Type: kind, Number: checked(number)})
			require.Equal(t, "id_number", fault.FieldOf(err), number)
			assert.NotContains(t, err.Error(), checked(number))
		}
	}
}

func TestAge(t *testing.T) {
	leap := &identity.Passenger{Document: identity.Document{Type: "resident", Number: checked("@11010520200229001")}}
	for date, want := range map[string]int{"2020-02-29": 0, "2026-02-28": 5, "2026-03-01": 6, "2028-02-28": 7, "2028-02-29": 8} {
		age, err := leap.Age(dictionarytest.Date(t, date))
		require.NoError(t, err)
		assert.Equal(t, want, age, date)
	}
	leap.Type = "passport"
	age, err := leap.Age(dictionarytest.Date(t, "2027-03-20"))
	require.NoError(t, err)
	assert.Equal(t, rules.UnknownAge, age)
}

func TestMasking(t *testing.T) {
	for number, want := range map[string]string{"": "", "H1234": "H****", "E12345678": "E1******8", "ABCDEFGHIJKLMNOPQ": "ABC************PQ"} {
		assert.Equal(t, want, identity.Document{Number: number}.Masked().Number)
	}
	for name, want := range map[string]string{"𠮷田": "𠮷*", "李": "李*", "Montgomery Burns": "M******"} {
		assert.Equal(t, want, identity.MaskName(name))
	}
}

func TestPassengerDetails(t *testing.T) {
	id := identity.Document{Type: "passport", Number: "E12345678"}
	got, err := china(t).Passenger(identity.Passenger{Name: "Ａnn ", Document: id, Phone: "＋86 138-0013-8000 ", Email: " ann@example.org"})
	require.NoError(t, err)
	assert.Equal(t, identity.Passenger{Name: "Ａnn ", Document: id, Phone: "+86 138-0013-8000", Email: "ann@example.org"}, got)

	for _, c := range []struct{ field, name, phone, email string }{
		{"name", strings.Repeat("长", 101), "", ""},
		{"name", "Ann\nLee", "", ""},
		{"name", "Ann\xff", "", ""},
		{"phone", "Ann", "call me", ""},
		{"email", "Ann", "", "Ann <ann@example.org>"},
		{"email", "Ann", "", "ann@example.org\r\nBcc: eve@example.org"},
	} {
		_, err := china(t).Passenger(identity.Passenger{Name: c.name, Document: id, Phone: c.phone, Email: c.email})
		assert.Equal(t, c.field, fault.FieldOf(err), "%+v", c)
	}
}

func TestWrongKindsAreNamed(t *testing.T) {
	for says, kinds := range map[string]identity.Kinds{
		"needs a form":          {{Name: "national_id"}},
		"a name of its own":     {{Name: "passport"}, {Name: "passport"}},
		"no regular expression": {{Name: "national_id", Form: "[0-9"}},
		"has no form":           {{Name: "resident", Form: "[0-9]{8}"}},
	} {
		_, err := identity.Compile(kinds)
		require.ErrorContains(t, err, says)
	}
}
