package railway

import (
	"fmt"
	"strings"
	"sync/atomic"
)

// Person is a passenger, as a request names them or an answer shows them.
type Person struct {
	Name      string `json:"name"`
	IDType    string `json:"id_type"`
	IDNumber  string `json:"id_number"`
	Country   string `json:"country,omitempty"`
	BirthDate string `json:"birth_date,omitempty"`
	Phone     string `json:"phone,omitempty"`
	Email     string `json:"email,omitempty"`
}

var people atomic.Int64

// Adult returns someone new, with a valid resident ID.
func Adult() Person { return Born("1980-05-17") }

// Born returns someone new whose resident ID has a date of birth, such as "2021-03-20".
func Born(date string) Person {
	n := people.Add(1)
	number := fmt.Sprintf("42%04d%s%03d", n/1000, strings.ReplaceAll(date, "-", ""), n%1000)
	// ISO 7064 MOD 11-2, which is the standard's table of weights in another form.
	sum := 0
	for _, digit := range number {
		sum = (sum + int(digit-'0')) * 2 % 11
	}
	return Person{Name: fmt.Sprint("旅客", n), IDType: "resident", IDNumber: number + string("0123456789X"[(12-sum)%11])}
}

// Document returns the body of a kiosk's request about a person, and about a ticket if one is given.
func (p Person) Document(ticket ...string) JSON {
	body := JSON{"id_type": p.IDType, "id_number": p.IDNumber}
	for _, id := range ticket {
		body["ticket"] = id
	}
	return body
}
