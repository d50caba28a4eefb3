package v1

import (
	"time"

	"railpool/api"
	"railpool/internal/people/account"
)

type keyView struct {
	ID        string       `json:"id" doc:"The holder's. It stays when the key is rotated"`
	Role      account.Role `json:"role" enum:"agency,phone,window,kiosk,gate,conductor,operator"`
	Name      string       `json:"name"`
	CreatedAt time.Time    `json:"created_at"`
	RotatedAt time.Time    `json:"rotated_at,omitzero"`
	RevokedAt time.Time    `json:"revoked_at,omitzero"`
}

type keysView struct {
	Keys []keyView `json:"keys"`
}

type newKey struct {
	Role account.Role `json:"role" enum:"agency,phone,window,kiosk,gate,conductor,operator"`
	Name string       `json:"name"`
}

type tokenView struct {
	Key string `json:"key" doc:"It cannot be shown again"`
}

func (s *Accounts) registerKeys() {
	endpoint := func(id, route, summary string) api.Endpoint {
		return api.Endpoint{ID: id, Route: route, Tag: "staff", Summary: summary, Needs: account.Administer}
	}
	api.Route(s.Server, endpoint("listKeys", "GET /v1/keys", "List the holders of keys, oldest first"), func(c *api.Call, _ *struct{}) (keysView, error) {
		keys, err := s.Store.ListKeys(c)
		return keysView{each(keys, func(k account.Key) keyView { return keyView(k) })}, err
	})
	api.Route(s.Server, created(endpoint("addKey", "POST /v1/keys", "Add a holder, and get its key")), func(c *api.Call, in *struct{ Body newKey }) (tokenView, error) {
		token, err := s.Store.AddKey(c, in.Body.Role, in.Body.Name)
		return tokenView{token}, err
	})
	api.Route(s.Server, endpoint("rotateKey", "POST /v1/keys/{id}/rotate", "Give a holder a new key, and end its old one"), func(c *api.Call, in *Named) (tokenView, error) {
		token, err := s.Store.RotateKey(c, in.ID)
		return tokenView{token}, err
	})
	api.RouteEmpty(s.Server, endpoint("revokeKey", "POST /v1/keys/{id}/revoke", "End a holder's key"), func(c *api.Call, in *Named) error {
		return s.Store.RevokeKey(c, in.ID)
	})
}
