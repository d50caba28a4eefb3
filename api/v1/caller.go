package v1

import (
	"cmp"

	"github.com/bytedance/sonic"

	"railpool/api"
	"railpool/internal/office"
	"railpool/internal/office/dispatch"
	"railpool/internal/people/account"
)

// Keyed is embedded in the input of each request that takes an idempotency key.
type Keyed struct {
	Key string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with the same key and body gets the same answer and changes nothing"`
}

func request(c *api.Call, k Keyed) office.Request {
	r := office.Request{Caller: c.Caller, Key: k.Key}
	if c.Role == account.Passenger {
		r.Address = c.Address()
	}
	return r
}

// placing is request for a call that makes an order. The order keeps a hash of the content, to know a repeat by.
func placing(c *api.Call, k Keyed, content ...any) office.Request {
	r := request(c, k)
	r.Content, _ = sonic.MarshalString(content) // plain structs and strings always encode
	return r
}

// operator names the caller in the records of who did what.
func operator(c *api.Call) string {
	return cmp.Or(c.Staff.Name, c.Name) + " (" + cmp.Or(c.Staff.ID, c.ID) + ")"
}

func edit(c *api.Call, k Keyed, revision *int) dispatch.Edit {
	return dispatch.Edit{Request: request(c, k), By: operator(c), Revision: revision}
}
