package demo

import (
	"context"
	"crypto/rand"
	"io"
	"strings"
	"text/template"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/people/account"
)

// The pages take a key from the part of a link after #, which reaches no server, and only when the node is the demo.
var greeting = template.Must(template.New("").Parse(`
railpool is selling the sample timetable at {{.URL}}
No real money moves. Ctrl-C stops it and removes its data.

Pages; each link signs you in:
  Passenger  {{.URL}}/#key={{.Keys.passenger}}
  Kiosk      {{.URL}}/kiosk#key={{.Keys.kiosk}}
  Window     {{.URL}}/window#key={{.Keys.window}}
  Gate       {{.URL}}/gate#key={{.Keys.gate}}
  Conductor  {{.URL}}/gate#key={{.Keys.conductor}}
  Operator   {{.URL}}/operator#key={{.Keys.operator}}
  Outlet     {{.URL}}/window#key={{.Keys.agency}}
  API        {{.URL}}/docs

Staff sign in to /window, /gate and /operator under the name of their job, with the password {{.Password}}
  {{.Jobs}}

The D trains' prices move, the way back is 10% off, and the code ` + promotion + ` takes off 20%.
The window can find the group "Sample choir", which has still to pay and to name its members.

Keys:
{{- range $role, $key := .Keys}}
  {{printf "%-10s" $role}} {{$key}}
{{- end}}

Paste these into another shell to search, buy, pay and collect:

curl -sG {{.URL}}/v1/availability -d date={{.Date}} --data-urlencode from=武汉 --data-urlencode to=深圳北; echo
ORDER=$(curl -s {{.URL}}/v1/orders -H 'Authorization: Bearer {{.Keys.window}}' -H 'Idempotency-Key: first-order' \
  -d '{"tickets":[{"train":"G1011","date":"{{.Date}}","from":"武汉","to":"深圳北","class":"second",
       "passenger":{"name":"张三","id_type":"resident","id_number":"11010519491231002X"}}]}' | cut -d'"' -f4)
curl -s {{.URL}}/v1/orders/$ORDER/payments -H 'Authorization: Bearer {{.Keys.window}}' -H 'Idempotency-Key: first-payment' \
  -d '{"method":"cash"}'
TICKET=$(curl -s {{.URL}}/v1/kiosk/lookup -H 'Authorization: Bearer {{.Keys.kiosk}}' \
  -d '{"id_type":"resident","id_number":"11010519491231002X"}' | cut -d'"' -f6)
curl -s {{.URL}}/v1/kiosk/collect -H 'Authorization: Bearer {{.Keys.kiosk}}' -H 'Idempotency-Key: first-print' \
  -d '{"id_type":"resident","id_number":"11010519491231002X","ticket":"'$TICKET'"}'
`))

// welcome makes a key for each role, a member of staff for each job and a passenger's session, and prints how to use them.
func welcome(ctx context.Context, node *app.Node, out io.Writer) (err error) {
	accounts, keys := node.Accounts, map[string]string{}
	for _, role := range account.KeyRoles() {
		if keys[string(role)], err = accounts.AddKey(ctx, role, "demo "+string(role)); err != nil {
			return err
		}
	}
	agency, err := accounts.Authenticate(ctx, keys[string(account.Agency)])
	if err == nil {
		err = fund(ctx, node.System, agency.ID)
	}
	password, jobs := account.NewPassword(), []string{}
	for _, job := range account.Jobs() {
		if jobs = append(jobs, string(job)); err == nil {
			_, err = accounts.AddStaff(ctx, string(job), job, password)
		}
	}
	if err != nil {
		return err
	}
	passenger := account.Registration{Username: "demo", Password: rand.Text(), Email: "demo@example.com"}
	if _, err := accounts.Register(ctx, passenger); err != nil {
		return err
	}
	session, err := accounts.SignIn(ctx, passenger.Username, passenger.Password, "127.0.0.1")
	if err != nil {
		return err
	}
	keys[string(account.Passenger)] = session.Token
	return greeting.Execute(out, map[string]any{
		"URL": node.URL, "Keys": keys, "Date": dictionary.DateOf(node.Clock()) + 2, "Password": password, "Jobs": strings.Join(jobs, ", "),
	})
}
