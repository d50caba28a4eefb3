package tour

import (
	"crypto/rand"
	"errors"
	"time"

	"github.com/pquerna/otp/totp"
)

// signInAdministrator makes one by command, as a railway makes its first, and returns their session's token.
func (t *tourist) signInAdministrator() string {
	name := rand.Text()
	password := t.run("staff add", name, "--role", "administrator")
	return t.call("signInStaff", "", nil, object{"username": name, "password": password}).Token
}

// administer takes one holder's key and one member of staff through all that can be done to them.
func (r *round) administer() {
	holder, name := with{"id": rand.Text()}, rand.Text()
	r.call("addKey", r.administrator, nil, object{"role": "kiosk", "name": holder["id"]})
	r.call("listKeys", r.administrator, nil, nil)
	r.call("rotateKey", r.administrator, holder, nil)
	r.call("revokeKey", r.administrator, holder, nil)

	confirmation := object{"password": r.call("addStaff", r.administrator, nil, object{"username": name, "role": "clerk"}).Password}
	me := r.call("signInStaff", "", nil, merged(confirmation, object{"username": name})).Token
	r.call("getOwnStaff", me, nil, nil)
	r.call("finishTOTP", me, nil, object{"code": r.authenticatorCode(r.call("startTOTP", me, nil, confirmation).Secret)})
	r.call("removeTOTP", me, nil, confirmation)
	r.call("listStaff", r.administrator, nil, nil)
	r.call("changeStaff", r.administrator, with{"id": name}, object{"suspended": true})
}

// authenticatorCode returns the code for the present moment on the railway's clock.
func (t *tourist) authenticatorCode(secret string) string {
	now, clockErr := time.Parse(time.RFC3339, t.Program().Settings["clock"])
	code, err := totp.GenerateCode(secret, now)
	t.err = errors.Join(t.err, clockErr, err)
	return code
}

// administerByCommand is administer with commands.
func (t *tourist) administerByCommand() {
	name := rand.Text()
	t.run("keys add", "--role", "kiosk", "--name", name)
	t.run("keys list")
	t.run("keys rotate", name)
	t.run("keys revoke", name)
	t.run("staff add", name, "--role", "clerk")
	t.run("staff list")
	t.run("staff set", name, "--suspended")
}
